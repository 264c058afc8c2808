"""One client: who they are, which room they are in, and how their requests are answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from impatience.app.node import Node
from impatience.gateway.limits import Limits
from impatience.players.store import Guest
from impatience.protocol import frames
from impatience.protocol import replies
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import ForgottenError, RefusedError
from impatience.protocol.requests import Request
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.member import Member, Outbox
from impatience.runtime.errors import StoreError

log = logging.getLogger(__name__)

_Request = TypeVar("_Request", bound=Request)
Handler = Callable[["Session", _Request], Awaitable[None]]

HANDLERS: dict[type[Request], Handler[Any]] = {}


def handles(*kinds: type[Request]) -> Callable[[Handler[_Request]], Handler[_Request]]:
    def register(handler: Handler[_Request]) -> Handler[_Request]:
        HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register


@dataclass(frozen=True, slots=True)
class Site:
    """What every connection and request to a node shares."""

    node: Node
    limits: Limits
    origin: str | None


class Session:
    __slots__ = ("_background", "_guest", "_place", "address", "context", "limits", "node", "outbox", "site")

    def __init__(self, site: Site, outbox: Outbox, address: str) -> None:
        self.site, self.node, self.context, self.limits = site, site.node, site.node.context, site.limits
        self.outbox, self.address = outbox, address
        self._guest: Guest | None = None
        self._place: tuple[LiveRoom, Member] | None = None
        self._background: dict[str, asyncio.Task[None]] = {}

    @property
    def greeted(self) -> bool:
        return self._guest is not None

    @property
    def guest(self) -> Guest:
        if self._guest is None:
            raise RefusedError("bad_message", 'Send "hello" first.')
        return self._guest

    @guest.setter
    def guest(self, guest: Guest) -> None:
        self._guest = guest

    @property
    def place(self) -> tuple[LiveRoom, Member] | None:
        return self._place if self._place and self._place[1].present else None

    def in_room(self) -> tuple[LiveRoom, Member]:
        if self._place is None or not self._place[1].present:
            raise RefusedError("not_allowed", "You are not in a room.")
        return self._place

    def seated(self) -> tuple[LiveRoom, Member]:
        place = self.in_room()
        if place[1].link is None:
            raise RefusedError("not_allowed", "Spectators can only watch.")
        return place

    def move_to(self, place: tuple[LiveRoom, Member] | None) -> None:
        """Call this on entering a room, with no `await` between, so that two rooms never talk at once."""
        if before := self.place:
            before[0].disconnect(before[1])
        self._place = place

    def send(self, reply: replies.Reply) -> None:
        self.outbox.send(frames.frame(reply))

    def refuse(self, error: Exception, kind: str | None, seq: int | None = None) -> None:
        refusal = as_refusal(error)
        self.context.metrics.refusals.labels(refusal.code).inc()
        self.send(
            replies.Error(code=refusal.code, message=str(refusal), re=kind, seq=seq, reason=refusal.reason)
        )
        if isinstance(refusal, ForgottenError):
            self.outbox.close(CloseCode.FORGOTTEN, str(refusal))

    def in_background(self, request: Request, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Answer a slow request without holding up the next ones. One of each type runs at a time."""
        if request.type in self._background and not self._background[request.type].done():
            raise RefusedError("rate_limited", f'Your last "{request.type}" is still being worked on.')

        async def answer() -> None:
            try:
                await work()
            except Exception as error:
                self.refuse(error, request.type)

        self._background[request.type] = self.context.tasks.spawn(answer())

    def cancel_background(self, request: Request) -> None:
        """Let this request take the place of a slow one of its type."""
        if task := self._background.pop(request.type, None):
            task.cancel()

    def end(self) -> None:
        for task in self._background.values():
            task.cancel()
        self.move_to(None)


def as_refusal(error: Exception) -> RefusedError:
    """What the client is told. Other errors' own words stay inside: they could hold a key or a seed."""
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, StoreError):
        return RefusedError(
            "unavailable", "The server cannot reach its storage just now. Try again in a moment."
        )
    log.error("A request failed", exc_info=error)
    return RefusedError("unavailable", "Something went wrong on the server. Try again in a moment.")
