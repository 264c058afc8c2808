"""uvicorn's HTTP connection, with the limits that it lacks: on heads, pipelining, pace and stalls."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from impatience.app.middleware import address_of
from impatience.gateway.pacing import Turn
from impatience.gateway.session import Gateway

MAX_HEAD_BYTES = 65_536
MAX_HEADERS = 128
MAX_PIPELINED = 16
"""The connection closes after so many requests that came at once. The client sends the rest again."""
_SLICE_BYTES = 1024


class HttpConnection(HttpToolsProtocol):
    """`timeout_keep_alive` is also a peer's time to send a request, or to take more of an answer."""

    def __init__(self, gateway: Gateway, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._gateway, self._unread = gateway, b""
        self._unanswered: list[RequestResponseCycle] = []
        self._head_bytes = self._requests = 0
        self._takes_requests = True
        self._watchdog: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._intake = self._gateway.pacer.http_intake(self.client[0] if self.client else "")
        self._abort_if_stalled(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_watchdog()
        # uvicorn tells only the last of pipelined requests, and the one being answered would fail to write.
        for cycle in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        self._unanswered.clear()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._unread:
            self._unread += data
        elif self._intake and (seconds := self._intake.book(min(len(data), MAX_HEAD_BYTES))):
            self._unread = data
            self.flow.pause_reading()
            self.loop.call_later(seconds, self._parse_unread)
        else:
            self._parse(data)

    def _parse_unread(self) -> None:
        data, self._unread = self._unread, b""
        if not self.transport.is_closing():
            self.flow.resume_reading()
            self._parse(data)

    def _parse(self, data: bytes) -> None:
        # The parser cannot be stopped part-way, and one read can hold ten thousand requests.
        for start in range(0, len(data), _SLICE_BYTES):
            if not self._takes_requests or self.transport.is_closing():
                return
            part = data[start : start + _SLICE_BYTES]
            self._head_bytes += len(part)
            super().data_received(part)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.abort()

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) == MAX_HEADERS:
            raise ValueError("Too many headers")  # uvicorn answers 400.
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        self._requests += 1
        super().on_headers_complete()
        self._unanswered = [
            each for each in (*self._unanswered, self.cycle) if each and not each.response_complete
        ]
        if len(self.pipeline) + 1 == MAX_PIPELINED:
            self._takes_requests = self.cycle.keep_alive = False

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def handle_websocket_upgrade(self) -> None:
        self._takes_requests = False
        self._stop_watchdog()
        self.flow.pause_reading()
        gateway = self._gateway
        gateway.runtime.tasks.spawn(
            gateway.pacer.run(address_of(self.scope, gateway.runtime.config), self._upgrade)
        )

    async def _upgrade(self, _: Turn) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()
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
