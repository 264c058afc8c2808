"""Requests whose answers take long. They run beside a session's other requests, and can be called off."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from impatience.gateway.handlers import handles
from impatience.gateway.session import Gateway, Session
from impatience.protocol import replies, requests
from impatience.protocol.parsing import Subject
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.requests import Request

MOST_FOLLOWS = 8

Work = Callable[[], Awaitable[replies.Reply | None]]
"""Gives the answer, or None if it has sent that itself."""


@dataclass(frozen=True, slots=True, eq=False)
class _Wait:
    request: Request
    task: asyncio.Task[None]


class Waits:
    def __init__(self, gateway: Gateway) -> None:
        self._tasks = gateway.runtime.tasks
        self._waits: dict[Session, list[_Wait]] = {}
        gateway.on_session_end.append(self._cancel_all)

    def begin(self, session: Session, request: Request, work: Work) -> None:
        """A session can wait for one request of each type at a time, and have a few follows."""
        others = [wait.request for wait in self._waits.get(session, ())]
        if isinstance(request, requests.Follow):
            follows = sum(isinstance(other, requests.Follow) for other in others)
            require(follows < MOST_FOLLOWS, Refusal.TOO_MANY_FOLLOWS, most=MOST_FOLLOWS)
        else:
            is_first = all(other.type != request.type for other in others)
            require(is_first, Refusal.STILL_WORKING, type=request.type)
        require(request.id is None or all(other.id != request.id for other in others), Refusal.ID_IN_USE)

        async def answer() -> None:
            try:
                if reply := await work():
                    session.send(reply, request.id)
            except Exception as error:
                session.refuse(error, Subject(request.type, id=request.id))
            self._forget(session, wait)

        wait = _Wait(request, self._tasks.spawn(answer()))
        self._waits.setdefault(session, []).append(wait)

    def call_off(self, session: Session, is_meant: Callable[[Request], bool]) -> None:
        for wait in [wait for wait in self._waits.get(session, ()) if is_meant(wait.request)]:
            wait.task.cancel()
            self._forget(session, wait)
            request = wait.request
            # A follow has had its answer, and a client that gives no ids is not waiting for this one.
            if request.id is not None and not isinstance(request, requests.Follow):
                session.refuse(RefusedError(Refusal.CANCELLED), Subject(request.type, id=request.id))

    @handles(requests.Cancel)
    async def cancel(self, session: Session, request: requests.Cancel) -> replies.Done:
        self.call_off(session, lambda waiting: waiting.id == request.request)
        return replies.Done()

    def _forget(self, session: Session, wait: _Wait) -> None:
        if remaining := [other for other in self._waits.pop(session, ()) if other is not wait]:
            self._waits[session] = remaining

    def _cancel_all(self, session: Session) -> None:
        for wait in self._waits.pop(session, ()):
            wait.task.cancel()
