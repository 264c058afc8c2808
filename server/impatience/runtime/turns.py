"""A queue in which nobody can crowd out the others."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from impatience.protocol.refusals import Refusal, RefusedError


@dataclass(slots=True, eq=False)
class _Ticket:
    on_moved: Callable[[int], None] | None
    called: asyncio.Event = field(default_factory=asyncio.Event)
    ahead: int = 0
    turned_away: bool = False


class Turns:
    """A lock that goes round the addresses which want it, and within an address by order of asking.

    With `most`, it refuses to hold more than so many, the one whose turn it is included. When it is full, an
    address with a short line takes the last place of the longest.
    """

    def __init__(self, most: int | None = None, refusal: Refusal = Refusal.TOO_MANY_REQUESTS) -> None:
        self._most, self._refusal = most, refusal
        self._lines: dict[str, list[_Ticket]] = {}
        """The turn belongs to the head of the first line."""

    @contextlib.asynccontextmanager
    async def take(self, address: str, on_moved: Callable[[int], None] | None = None) -> AsyncIterator[None]:
        """`on_moved` is told how many are ahead, whenever that changes. Give it always, or never."""
        self._make_room(address)
        ticket = _Ticket(on_moved)
        self._lines.setdefault(address, []).append(ticket)
        try:
            self._call_next(tell_places=on_moved is not None)
            await ticket.called.wait()
            if ticket.turned_away:
                raise RefusedError(self._refusal)
            yield
        finally:
            if not ticket.turned_away:
                self._leave(address, ticket)

    def _make_room(self, address: str) -> None:
        if self._most is None or sum(map(len, self._lines.values())) < self._most:
            return
        longest = max(self._lines.values(), key=len)
        if len(longest) <= len(self._lines.get(address, ())) + 1:
            raise RefusedError(self._refusal)
        last = longest.pop()
        last.turned_away = True
        last.called.set()

    def _leave(self, address: str, ticket: _Ticket) -> None:
        line = self._lines[address]
        line.remove(ticket)
        if ticket.called.is_set() or not line:
            del self._lines[address]
            if line:
                self._lines[address] = line
        if self._lines:
            self._call_next(tell_places=ticket.on_moved is not None)

    def _call_next(self, *, tell_places: bool) -> None:
        next(iter(self._lines.values()))[0].called.set()
        if tell_places:
            in_order = filter(None, chain.from_iterable(zip_longest(*self._lines.values())))
            for ahead, ticket in enumerate(in_order):
                if ticket.on_moved and ticket.ahead != ahead:
                    ticket.ahead = ahead
                    ticket.on_moved(ahead)
