"""uvicorn's HTTP connection, with the limits that it lacks: on heads, pipelining and stalled peers."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 65_536
MAX_PIPELINED = 16
"""The connection closes after so many requests that came at once. The client sends the rest again."""
_SLICE_BYTES = 1024


class HttpConnection(HttpToolsProtocol):
    """`timeout_keep_alive` is also a peer's time to send a request, or to take more of an answer."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._head_bytes = self._requests = 0
        self._takes_requests = True
        self._watchdog: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._abort_if_stalled(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watchdog()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # The parser cannot be stopped part-way, and one read can hold ten thousand requests.
        for start in range(0, len(data), _SLICE_BYTES):
            if not self._takes_requests or self.transport.is_closing():
                return
            part = data[start : start + _SLICE_BYTES]
            self._head_bytes += len(part)
            super().data_received(part)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.abort()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        self._requests += 1
        super().on_headers_complete()
        if len(self.pipeline) + 1 == MAX_PIPELINED:
            self._takes_requests = self.cycle.keep_alive = False

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def handle_websocket_upgrade(self) -> None:
        self._takes_requests = False
        self._stop_watchdog()
        super().handle_websocket_upgrade()

    def abort(self) -> None:
        self.transport.abort()

    def _abort_if_stalled(self, before: tuple[int, int] | None) -> None:
        progress = self._requests, self.transport.get_write_buffer_size()
        is_our_turn = self.cycle and not self.cycle.response_complete and not progress[1]
        if progress == before and not is_our_turn:
            self.abort()
        else:
            self._watchdog = self.loop.call_later(self.timeout_keep_alive, self._abort_if_stalled, progress)

    def _stop_watchdog(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
