"""A relay on loopback that stands for the network between a browser and the server.

It counts requests and bytes, and can add latency and a limit on bandwidth. It works on the TCP streams, so
WebSockets and kept-alive connections are treated as any other. It loses no packets, charges nothing for
their headers, and has no slow start.
"""

import asyncio
import contextlib
import math
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

_PACKET_BYTES = 1460
_REQUEST_LINE = re.compile(rb"[A-Z]+ (/[^ ?]*)\S* HTTP/1\.1\r\n")


@dataclass(frozen=True, slots=True)
class Conditions:
    round_trip_seconds: float = 0
    bits_per_second: float = math.inf
    """In each direction, shared by all connections."""
    handshake: bool = False
    """Whether a connection waits one round trip, for TCP's handshake, before its first byte leaves."""


@dataclass(slots=True)
class Exchange:
    """A request, and the bytes that came back for it: headers, body or WebSocket frames."""

    path: str
    received: int = 0


@dataclass(slots=True)
class Traffic:
    exchanges: list[Exchange] = field(default_factory=list)

    @property
    def received(self) -> int:
        return sum(exchange.received for exchange in self.exchanges)

    def bytes_by_path(self) -> Counter[str]:
        sizes: Counter[str] = Counter()
        for exchange in self.exchanges:
            sizes[exchange.path] += exchange.received
        return sizes


class _Direction:
    """One way along the link. It carries one packet at a time, so connections take turns."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions, self._free_at = conditions, 0.0

    async def carry(
        self,
        source: asyncio.StreamReader,
        sink: asyncio.StreamWriter,
        on_arrival: Callable[[bytes], None],
        not_before: float,
    ) -> None:
        clock, one_way = asyncio.get_running_loop().time, self._conditions.round_trip_seconds / 2
        in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def send() -> None:
            with contextlib.suppress(ConnectionError):
                while data := await source.read(1 << 20):
                    # Slots follow from when the data was ready, so that a late timer costs no bandwidth.
                    ready_at = max(clock(), not_before)
                    await asyncio.sleep(ready_at - clock())
                    for start in range(0, len(data), _PACKET_BYTES):
                        packet = data[start : start + _PACKET_BYTES]
                        seconds = 8 * len(packet) / self._conditions.bits_per_second
                        self._free_at = sent_at = max(self._free_at, ready_at) + seconds
                        in_flight.put_nowait((sent_at + one_way, packet))
                        await asyncio.sleep(sent_at - clock())
            in_flight.put_nowait((clock() + one_way, b""))

        async def deliver() -> None:
            while True:
                arrives_at, packet = await in_flight.get()
                await asyncio.sleep(arrives_at - clock())
                if not packet or sink.is_closing():
                    sink.close()
                    return
                on_arrival(packet)
                sink.write(packet)

        await asyncio.gather(send(), deliver())


class Network:
    def __init__(self, server_port: int, conditions: Conditions) -> None:
        self.port = 0
        """Where the browser connects."""
        self.traffic = Traffic()
        self._server_port, self._conditions = server_port, conditions
        self._up, self._down = _Direction(conditions), _Direction(conditions)
        self._connections: set[asyncio.Task[None]] = set()

    def accept(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        self._connections.add(asyncio.create_task(self._relay(from_page, to_page)))

    async def hang_up(self) -> None:
        """Close every connection, as happens to idle ones between two visits."""
        connections, self._connections = self._connections, set()
        for connection in connections:
            connection.cancel()
        for connection in connections:
            with contextlib.suppress(asyncio.CancelledError):
                await connection

    async def _relay(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        now, conditions = asyncio.get_running_loop().time(), self._conditions
        open_at = now + conditions.round_trip_seconds if conditions.handshake else now
        # Browsers do not pipeline, so whatever comes back answers the connection's latest request.
        latest = Exchange("")

        def on_request(packet: bytes) -> None:
            nonlocal latest
            if line := _REQUEST_LINE.match(packet):
                self.traffic.exchanges.append(latest := Exchange(line[1].decode()))

        def on_response(packet: bytes) -> None:
            latest.received += len(packet)

        with contextlib.closing(to_page):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            with contextlib.closing(to_server):
                await asyncio.gather(
                    self._up.carry(from_page, to_server, on_request, not_before=open_at),
                    self._down.carry(from_server, to_page, on_response, not_before=open_at),
                )


@contextlib.asynccontextmanager
async def relayed(server_port: int, conditions: Conditions | None = None) -> AsyncIterator[Network]:
    """A network that leads to this port on loopback. With no conditions it only counts."""
    network = Network(server_port, conditions or Conditions())
    async with await asyncio.start_server(network.accept, "127.0.0.1", 0) as listener:
        network.port = listener.sockets[0].getsockname()[1]
        try:
            yield network
        finally:
            await network.hang_up()
