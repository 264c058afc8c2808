"""A domain that several sites share: a loopback proxy that sends each sub-path to a server of its own."""

import asyncio
import contextlib
import re

from tests.support.loopback import LoopbackServer


class Domain(LoopbackServer):
    def __init__(self):
        self.strays = []
        """The paths that were asked for, and belong to no site."""
        self._sites = {}

    def mount(self, base, server, *, strip):
        self._sites[base] = server, strip

    async def serve(self, from_client, to_client):
        method, path, rest = (await from_client.readuntil(b"\r\n\r\n")).decode().split(" ", 2)
        base = next((base for base in self._sites if re.match(rf"{base}($|[/?])", path)), None)
        if base is None:
            self.strays.append(path)
            to_client.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            return
        server, strip = self._sites[base]
        if strip:
            path = "/" + path.removeprefix(base).removeprefix("/")
        # Only a connection's first request is read here, so it may have no second.
        rest = rest.replace("Connection: keep-alive", "Connection: close")
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        to_server.write(f"{method} {path} {rest}".encode())
        await asyncio.gather(_relay(from_client, to_server), _relay(from_server, to_client))


async def _relay(reader, writer):
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(1 << 16):
            writer.write(data)
