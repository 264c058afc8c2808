"""One WebSocket, from its handshake to its close. It turns bytes into messages for its `Session`.

uvicorn reads the request, sees that it is an upgrade, and hands the transport to this protocol. Sockets do
not go through ASGI, which would hide the transport: frames are shared between connections, and a client that
falls behind is judged by its write buffer.
"""

import asyncio
from typing import Any, cast

from uvicorn.server import ServerState
from websockets.frames import CloseCode as StandardCode
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from impatience.gateway.callers import caller_of
from impatience.gateway.frame_reader import FrameReader
from impatience.gateway.handshakes import Handshakes
from impatience.gateway.http import failure_response
from impatience.gateway.pacing import Intake
from impatience.gateway.session import Gateway, Session
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import RefusedError

PING_SECONDS = 20
"""The time between pings, and so the time that a client has to answer one."""
CLOSE_SECONDS = 2
"""A peer that has stopped reading never answers a close, so after this long it is cut off."""


class Connection(asyncio.Protocol):
    __slots__ = (
        "_awaiting_pong",
        "_backlog_limit",
        "_first_fragment",
        "_fragments",
        "_gateway",
        "_handshakes",
        "_held",
        "_intake",
        "_is_held_back",
        "_open_connections",
        "_ping_seconds",
        "_protocol",
        "_reader",
        "_session",
        "_timer",
        "_transport",
        "_unread",
        "is_open",
    )

    def __init__(
        self, gateway: Gateway, handshakes: Handshakes, server_state: ServerState, **_: object
    ) -> None:
        config = gateway.runtime.config
        self._gateway, self._backlog_limit = gateway, config.max_backlog_bytes
        self._handshakes = handshakes
        self._open_connections: set[Any] = server_state.connections
        # No compression: it triples the memory of a connection, and would stop frames being shared.
        self._protocol = ServerProtocol(max_size=config.max_frame_bytes)
        self._reader = FrameReader()
        self._unread = b""
        """What must wait for the address's intake. The socket is not read again until it has been taken."""
        self._intake: Intake | None = None
        self._is_held_back = False
        self._session: Session | None = None
        self._timer: asyncio.TimerHandle | None = None
        """Until the next ping or, once the connection is closing, until it is cut off."""
        self._first_fragment, self._fragments = Opcode.TEXT, b""
        self._held = b""
        self._awaiting_pong = False
        self._ping_seconds: float | None = None
        self.is_open = False

    # What a session uses

    def send(self, frames: bytes) -> None:
        transport = self._transport
        if not self.is_open or transport.is_closing():
            return
        # Judged before the write, so that one large snapshot never counts against a client that keeps up.
        if transport.get_write_buffer_size() > self._backlog_limit:
            self._gateway.runtime.metrics.dropped.inc()
            transport.abort()
        elif self._held:
            transport.write(self._held + frames)
            self._held = b""
        else:
            transport.write(frames)

    def send_with_next(self, frames: bytes) -> None:
        self._held += frames

    def close(self, code: CloseCode, reason: str) -> None:
        if self._session:
            self._session.drop_unanswered()
        if self.is_open:
            self._protocol.send_close(code, reason)
            self._flush()

    def ping_every(self, seconds: float | None) -> None:
        self._ping_seconds = seconds
        if self.is_open and self._timer:
            self._timer.cancel()
            self._ping_later()

    def pause_reading(self) -> None:
        self._is_held_back = True
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def resume_reading(self) -> None:
        self._is_held_back = False
        if not self._unread and not self._transport.is_closing():
            self._transport.resume_reading()

    def release(self) -> None:
        """The session has ended, so a server that is stopping need not wait for this connection."""
        self._open_connections.discard(self)
        self._session = None

    # What asyncio and uvicorn call

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._open_connections.add(self)

    def data_received(self, data: bytes) -> None:
        if self._session is None:
            self._parse(data)
        elif self._unread:
            self._unread += data
        elif self._intake and (seconds := self._intake.book(len(data))):
            self._read_later(data, seconds)
        elif unread := self._reader.read(data, self._on_text, self._parse):
            self._read_later(unread, 0)

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_open = False
        self._protocol.receive_eof()
        # Both refer back to the protocol, which would then lie about until a full garbage collection.
        self._protocol.parser.close()
        self._protocol.parser_exc = None
        if self._timer:
            self._timer.cancel()
        if self._session is None:
            self.release()
        elif self._intake and (seconds := self._intake.book()):
            asyncio.get_running_loop().call_later(seconds, self._session.on_disconnected)
        else:
            self._session.on_disconnected()

    def shutdown(self) -> None:
        self.close(CloseCode.RESTARTING, "The server is restarting.")

    def abort(self) -> None:
        self._transport.abort()

    # Reading

    def _read_later(self, data: bytes, seconds: float) -> None:
        self._unread = data
        if not self._transport.is_closing():
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(seconds, self._read_more)

    def _read_more(self) -> None:
        if self._transport.is_closing():
            return
        self._unread = self._reader.read(self._unread, self._on_text, self._parse)
        if self._unread:
            self._read_later(self._unread, self._intake.book() if self._intake else 0)
        elif not self._is_held_back:
            self.resume_reading()

    def _parse(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._protocol.send_response(self._handshake(event))
                event.headers.clear()  # The library keeps the request for as long as the connection lasts.
            elif isinstance(event, Frame):
                self._on_frame(event)
        self._flush()

    def _handshake(self, request: Request) -> Response:
        peer = self._transport.get_extra_info("peername")
        try:
            address = self._handshakes.admit(request.path, request.headers.get_all, peer[0] if peer else "")
            response = self._protocol.accept(request)
            if response.status_code == 101:
                caller = caller_of(request.headers.get_all, self._gateway.runtime.config)
                self._session = Session(self._gateway, self, address, caller)
                self._intake = self._gateway.pacer.socket_intake(address)
                self._ping_later()
        except RefusedError as refusal:
            failure = failure_response(refusal)
            response = self._protocol.reject(failure.status_code, bytes(failure.body).decode())
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "application/json"
        return response

    def _on_frame(self, frame: Frame) -> None:
        if frame.opcode is Opcode.PONG:
            self._awaiting_pong = False
        elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            if frame.opcode is not Opcode.CONT:
                self._first_fragment = frame.opcode
            self._fragments += frame.data
            if frame.fin:
                payload, self._fragments = self._fragments, b""
                if self._first_fragment is Opcode.TEXT:
                    self._on_text(payload)
                elif self.is_open and self._session:
                    self._session.receive(payload)

    def _on_text(self, payload: bytes) -> None:
        if self.is_open and self._session:
            try:
                text = payload.decode()
            except UnicodeDecodeError:
                self._fail(StandardCode.INVALID_DATA, "A text frame must hold UTF-8.")
            else:
                self._session.receive(text)

    # Writing the library's own frames

    def _flush(self) -> None:
        protocol, transport = self._protocol, self._transport
        for data in protocol.data_to_send():
            if transport.is_closing():
                break
            if data == SEND_EOF:
                transport.write_eof()
            elif self.is_open and protocol.state is State.OPEN:
                self.send(data)  # Or a client that sends pings and never reads could pile up pongs.
            else:
                transport.write(data)
        was_open, self.is_open = self.is_open, protocol.state is State.OPEN
        if protocol.close_expected() and (was_open or self._timer is None):
            if self._timer:
                self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.abort)

    def _ping_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._ping_seconds or PING_SECONDS, self._ping)

    def _ping(self) -> None:
        if self._awaiting_pong:
            self._fail(StandardCode.INTERNAL_ERROR, "No answer to a ping.")
        else:
            self._awaiting_pong = True
            self._ping_later()
            self._protocol.send_ping(b"")
            self._flush()

    def _fail(self, code: StandardCode, reason: str) -> None:
        self._protocol.fail(code, reason)
        self._flush()
