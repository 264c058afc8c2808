"""The sending half of a socket."""

import asyncio

from websockets.asyncio.server import ServerConnection
from websockets.protocol import OPEN

from impatience.protocol.frames import CloseCode
from impatience.runtime.context import Context

CLOSE_SECONDS = 2


class SocketOutbox:
    """Writes finished frames straight to the transport, and never waits for the peer."""

    __slots__ = ("_context", "_limit", "_protocol", "_socket", "_transport")

    def __init__(self, socket: ServerConnection, context: Context) -> None:
        self._socket, self._protocol, self._transport = socket, socket.protocol, socket.transport
        self._context, self._limit = context, context.config.max_backlog_bytes

    @property
    def is_open(self) -> bool:
        return self._protocol.state is OPEN

    def send(self, frames: bytes) -> None:
        transport = self._transport
        if self._protocol.state is not OPEN or transport.is_closing():
            return
        # Judged before the write, so that one large snapshot never counts against a client that keeps up.
        if transport.get_write_buffer_size() > self._limit:
            # A peer that has stopped reading would never see a close frame.
            self._context.metrics.dropped.inc()
            transport.abort()
        else:
            transport.write(frames)

    def close(self, code: CloseCode, reason: str) -> None:
        self._context.tasks.spawn(close_or_abort(self._socket, code, reason))


async def close_or_abort(socket: ServerConnection, code: int, reason: str) -> None:
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(code, reason)
    except TimeoutError:
        socket.transport.abort()
