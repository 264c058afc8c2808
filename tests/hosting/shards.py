"""Redis services that shard behind one name and report `cluster_enabled:0`, on loopback and real servers."""

import asyncio
import contextlib

import hiredis
from redis.crc import key_slot

from tests.support.loopback import LoopbackServer


class BehindOneName(LoopbackServer):
    """Sends each command to the server of its first key, and any other command to the first server."""

    def __init__(self, *servers):
        self._sockets = [server.url.removeprefix("unix://") for server in servers]

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    async def serve(self, from_node, to_node):
        with contextlib.ExitStack() as stack:
            shards = [await asyncio.open_unix_connection(path) for path in self._sockets]
            for _, writer in shards:
                stack.callback(writer.close)
            commands = hiredis.Reader()
            while data := await from_node.read(1 << 16):
                commands.feed(data)
                while command := commands.gets():
                    to_node.write(await _answer(command, shards))
                    while command[0] == b"SUBSCRIBE" and (news := await shards[0][0].read(1 << 16)):
                        to_node.write(news)


async def _answer(command, shards):
    key = next((word for word in command if b":{" in word and b"\n" not in word), None)
    owner = shards[key_slot(key) % len(shards) if key else 0]
    for reader, writer in shards if command[0] == b"HELLO" else [owner]:
        writer.write(hiredis.pack_command(tuple(command)))
        reply, parser = b"", hiredis.Reader(notEnoughData=...)
        while parser.gets() is ...:
            if not (data := await reader.read(1 << 16)):
                raise ConnectionResetError
            parser.feed(data)
            reply += data
    return reply.replace(b"cluster_enabled:1", b"cluster_enabled:0")
