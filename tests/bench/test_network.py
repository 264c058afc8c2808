"""The relay that the page benchmarks count with. Its timing is not judged here."""

import asyncio
import contextlib

from bench.network import Conditions, relayed

BODIES = {b"/small?x=1": b"s" * 10, b"/large": bytes(range(256)) * 40}


async def answer_each_request(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(asyncio.IncompleteReadError):
        while True:
            writer.write(BODIES[(await reader.readuntil(b"\r\n\r\n")).split()[1]])


async def test_requests_on_one_connection_arrive_whole_and_are_counted_apart():
    slow = Conditions(round_trip_seconds=0.01, bits_per_second=8_000_000, handshake=True)
    async with (
        await asyncio.start_server(answer_each_request, "127.0.0.1", 0) as server,
        relayed(server.sockets[0].getsockname()[1], slow) as network,
    ):
        reader, writer = await asyncio.open_connection("127.0.0.1", network.port)
        with contextlib.closing(writer):
            for target in (b"/small?x=1", b"/large", b"/small?x=1"):
                writer.write(b"GET %b HTTP/1.1\r\nHost: cards.test\r\n\r\n" % target)
                assert await reader.readexactly(len(BODIES[target])) == BODIES[target]
            await network.hang_up()
            assert await reader.read() == b""
    assert len(network.traffic.exchanges) == 3
    assert network.traffic.bytes_by_path() == {"/small": 20, "/large": 10_240}
