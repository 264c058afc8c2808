"""One client's conversation: who they are, and their requests, which are answered one at a time, in order."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Protocol

from impatience.gateway.callers import Caller
from impatience.gateway.failures import as_refusal
from impatience.gateway.limits import BYTES_PER_TOKEN, Limits
from impatience.gateway.pacing import Pacer
from impatience.protocol import frames, replies
from impatience.protocol.frames import CloseCode
from impatience.protocol.parsing import Subject, parse_request, subject_of
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.requests import Hello, Request
from impatience.protocol.terms import RequestId
from impatience.runtime.runtime import Runtime

_MOST_QUEUED = 16
"""With more messages waiting than this, the socket is not read, and so the sender is held back."""
_PAUSE_AFTER_REFUSAL = 0.001
"""A refusal costs a sender nothing, so this keeps a flood of them from taking the whole event loop."""

Handler = Callable[["Session", Any], None]
"""Begins to answer a request. It raises, or it calls the session's `finish` or `fail` later on."""


class Socket(Protocol):
    is_open: bool

    def send(self, frames: bytes) -> None:
        """Never blocks and never fails: a receiver that falls too far behind is dropped."""

    def send_with_next(self, frames: bytes) -> None:
        """For when something else is about to be sent. A write costs more than all else that a move does."""

    def close(self, code: CloseCode, reason: str) -> None: ...

    def ping_every(self, seconds: float | None) -> None:
        """That is also the time that the client has to answer. None goes back to the usual."""

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...

    def release(self) -> None: ...


@dataclass(slots=True)
class Gateway:
    """What all the sessions of a node share."""

    runtime: Runtime
    limits: Limits
    handlers: dict[type[Request], Handler] = field(default_factory=dict)
    on_session_end: list[Callable[["Session"], None]] = field(default_factory=list)
    sessions: set["Session"] = field(default_factory=set)
    pacer: Pacer = field(init=False)

    def __post_init__(self) -> None:
        self.pacer = Pacer(self.limits)

    def tell_everyone(self, message: replies.Reply) -> None:
        frame = frames.frame(message)
        for session in self.sessions:
            if session.player:
                session.socket.send(frame)


class Session:
    __slots__ = (
        "_allowance",
        "_current",
        "_disconnected",
        "_gateway",
        "_hello_timer",
        "_max_nesting",
        "_queue",
        "address",
        "caller",
        "device",
        "player",
        "socket",
    )

    def __init__(self, gateway: Gateway, socket: Socket, address: str, caller: Caller) -> None:
        """Raises `RefusedError` if there is no room for another."""
        gateway.limits.connect(address)
        gateway.sessions.add(self)
        gateway.runtime.metrics.connections.inc()
        config = gateway.runtime.config
        self._gateway, self.socket, self.address = gateway, socket, address
        self.player = ""
        """The player's id, once they have said hello."""
        self.device = ""
        """The digest of the token that they said it with."""
        self.caller = caller
        self._allowance, self._max_nesting = gateway.limits.message_allowance(), config.max_nesting
        self._current: str | bytes | None = None
        """The message that is being answered."""
        self._queue: list[str | bytes] = []
        self._disconnected = False
        self._hello_timer = asyncio.get_running_loop().call_later(config.hello_seconds, self._close_if_silent)

    def receive(self, message: str | bytes) -> None:
        """Take a message from the socket. Bytes are a binary frame's."""
        if self._current is not None:
            self._queue.append(message)
            if len(self._queue) == _MOST_QUEUED:
                self.socket.pause_reading()
            return
        self._current = message
        try:
            if self._allowance and not self._allowance.take():
                raise RefusedError(Refusal.SENDING_TOO_FAST)
            request = parse_request(message, self._max_nesting)
            if not self.player and type(request) is not Hello:
                raise RefusedError(Refusal.HELLO_FIRST)
            self._gateway.handlers[type(request)](self, request)
        except Exception as error:
            self.fail(error)

    def finish(self) -> None:
        """The current request has been answered, so go on to the next."""
        self._current = None
        if self._queue:
            if len(self._queue) == _MOST_QUEUED:
                self.socket.resume_reading()
            self.receive(self._queue.pop(0))
        elif self._disconnected:
            self._end()

    def fail(self, error: Exception) -> None:
        """Refuse the current request, and go on to the next."""
        self.refuse(error, subject_of(self._current or ""))
        self.finish_after(asyncio.sleep(_PAUSE_AFTER_REFUSAL))

    def finish_after(self, answering: Coroutine[Any, Any, None]) -> None:
        """Answer the current request by a task, once it is this address's turn."""
        pacer = self._gateway.pacer

        async def run() -> None:
            try:
                await pacer.run(self.address, lambda _: answering, len(self._current or ""))
            except Exception as error:
                self.fail(error)
            else:
                self.finish()

        # A node that is stopping can cancel the task before it has begun.
        self._gateway.runtime.tasks.spawn(run()).add_done_callback(lambda _: answering.close())

    def send(self, message: replies.Reply, reply_to: RequestId | None = None) -> None:
        self.socket.send(frames.frame(message, reply_to))

    def refuse(self, error: Exception, subject: Subject) -> None:
        refusal = as_refusal(error)
        self._gateway.runtime.metrics.refusals.labels(refusal.code).inc()
        message = replies.Error.of(refusal)
        message.re, message.seq, message.reason = subject.type, subject.seq, refusal.reason
        self.send(message, subject.id)
        if refusal.why is Refusal.PLAYER_DELETED:
            self.socket.close(CloseCode.FORGOTTEN, str(refusal))
        elif refusal.why is Refusal.SIGNED_OUT:
            self.close_as_signed_out()

    def close_as_signed_out(self) -> None:
        self.socket.close(CloseCode.SIGNED_OUT, Refusal.SIGNED_OUT.text)

    def charge_for_answer(self, size: int) -> None:
        if self._allowance:
            self._allowance.charge(size // BYTES_PER_TOKEN)

    def drop_unanswered(self) -> None:
        """The server is closing the socket. The client sends again whatever gets no answer."""
        self._queue.clear()
        self.socket.resume_reading()

    def on_disconnected(self) -> None:
        """What the client sent before it went is still carried out."""
        self._disconnected = True
        self._hello_timer.cancel()
        if self._current is None:
            self._end()

    def _end(self) -> None:
        gateway = self._gateway
        gateway.sessions.remove(self)
        # Not before, or hanging up on a long queue would let an address pile up sessions without end.
        gateway.limits.disconnect(self.address)
        gateway.runtime.metrics.connections.dec()
        for listener in gateway.on_session_end:
            listener(self)
        self.socket.release()

    def _close_if_silent(self) -> None:
        if not self.player:
            self.socket.close(CloseCode.NO_HELLO, "No hello came in time.")
