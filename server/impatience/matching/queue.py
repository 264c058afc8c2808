"""The sessions on this node that wait for a race.

Every so often the node compares each with what Redis holds for its player, and takes the next step. So a
ticket that Redis has lost is put back, and so is one whose match was claimed by a node that then died.
"""

import asyncio
from collections import Counter
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

from impatience.gateway.session import Gateway, Session
from impatience.matching.matches import Matches
from impatience.matching.model import Ticket, groups
from impatience.matching.offers import Offers
from impatience.matching.store import Match, QueueStore
from impatience.protocol import replies
from impatience.protocol.codes import new_id
from impatience.protocol.parsing import Subject
from impatience.protocol.refusals import RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.visits import Visits

SURVEY_SECONDS = 0.2
OFFER_AFTER_MS = 15_000
OPENING_MS = 5000
"""A match that has no room after this long never will."""
PING_SECONDS = 3
"""Someone whose link has died unnoticed would be a poor opponent, so a waiter's is checked this often."""
_STEPS_AT_ONCE = 32


@dataclass(eq=False, slots=True)
class _Waiter:
    session: Session
    ticket: Ticket
    match: Match | None = None
    """One that is theirs, and in which they are yet to be seated."""
    step: asyncio.Task[None] | None = None
    is_ready: bool = False
    """Whether their `queue` has been answered."""
    has_offer: bool = False

    @property
    def is_idle(self) -> bool:
        return self.is_ready and (self.step is None or self.step.done())


class Queue:
    def __init__(
        self, gateway: Gateway, store: QueueStore, matches: Matches, offers: Offers, visits: Visits
    ) -> None:
        self._runtime, self._clock = gateway.runtime, gateway.runtime.clock
        self._store, self._matches, self._offers = store, matches, offers
        self._waiters: dict[Session, _Waiter] = {}
        self._being_matched: set[str] = set()
        self._turns = asyncio.Semaphore(_STEPS_AT_ONCE)
        gateway.on_session_end.append(self._withdraw_soon)
        visits.on_entry.append(self._on_entry)

    def start(self) -> None:
        self._runtime.tasks.repeat(self._survey, SURVEY_SECONDS)

    def waiting(self) -> Counter[str]:
        """On this node, by game."""
        return Counter(waiter.ticket.variant for waiter in self._waiters.values())

    async def enter(self, session: Session, variant: str, rating: int) -> Ticket:
        before = waiter.ticket if (waiter := self._waiters.get(session)) else None
        if before and (before.variant, before.rating) == (variant, rating):
            return before
        self._forget(session)
        ticket = Ticket(self._runtime.node, new_id(), session.player, variant, rating, self._clock.now())
        waiter = self._waiters[session] = _Waiter(session, ticket)
        try:
            waiter.match = await self._store.enter(ticket)
        except Exception:
            self._withdraw_soon(session)
            raise
        waiter.is_ready = True
        session.socket.ping_every(PING_SECONDS)
        return ticket

    async def leave(self, session: Session) -> None:
        if waiter := self._forget(session):
            await self._withdraw(waiter.ticket)

    async def _survey(self) -> None:
        if not self._waiters:
            return
        # Only those whose tickets were stored before the queue is read can be judged by it.
        idle = [waiter for waiter in self._waiters.values() if waiter.is_idle]
        tickets = await self._store.survey(self._runtime.node)
        self._make_matches(tickets)
        unlisted = [each for each in idle if not each.match and each.ticket.player not in tickets]
        latest = await self._store.matches([waiter.ticket.player for waiter in unlisted])
        matches = dict(zip(unlisted, latest, strict=True))
        for waiter in idle:
            if self._waiters.get(waiter.session) is waiter:
                self._advance(waiter, tickets.get(waiter.ticket.player), matches.get(waiter))

    def _make_matches(self, tickets: dict[str, Ticket]) -> None:
        node, spawn = self._runtime.node, self._runtime.tasks.spawn
        wanted, free = {waiter.ticket.id for waiter in self._waiters.values()}, []
        for ticket in tickets.values():
            if ticket.node == node and ticket.id not in wanted:
                spawn(self._withdraw(ticket))  # An earlier try to withdraw it has failed.
            elif ticket.id not in self._being_matched:
                free.append(ticket)
        # Every node finds much the same groups, and each makes those whose first player it has.
        for group in groups(free, self._clock.now()):
            if group[0].node == node:
                self._being_matched.update(ticket.id for ticket in group)
                spawn(self._make(group))

    async def _make(self, group: list[Ticket]) -> None:
        try:
            async with self._turns:
                await self._matches.make(group)
        finally:
            self._being_matched.difference_update(ticket.id for ticket in group)

    def _advance(self, waiter: _Waiter, listed: Ticket | None, latest: Match | None) -> None:
        own = waiter.ticket
        if waiter.match or (latest and latest.ticket == own.id):
            waiter.match = waiter.match or latest
            self._begin(waiter, self._take_seat(waiter))
        elif listed is None and latest is None:
            self._begin(waiter, self._put_back(waiter))
        elif listed != own:
            self._forget(waiter.session)
            waiter.session.send(replies.Unqueued(reason="elsewhere"))
        elif not waiter.has_offer and self._clock.now() - own.since >= OFFER_AFTER_MS:
            self._begin(waiter, self._offer(waiter))

    def _begin(self, waiter: _Waiter, step: Coroutine[Any, Any, None]) -> None:
        async def take() -> None:
            try:
                async with self._turns:
                    await step
            except RefusedError as refusal:  # Any other failure is tried again at the next survey.
                self._withdraw_soon(waiter.session)
                waiter.session.refuse(refusal, Subject("queue"))

        waiter.step = self._runtime.tasks.spawn(take())
        waiter.step.add_done_callback(lambda _: step.close())

    async def _take_seat(self, waiter: _Waiter) -> None:
        assert waiter.match is not None
        is_seated = await self._matches.seat(waiter.session, waiter.match.code)
        if is_seated:
            self._forget(waiter.session)
        elif is_seated is False or self._clock.now() - waiter.match.made_at > OPENING_MS:
            await self._put_back(waiter)

    async def _put_back(self, waiter: _Waiter) -> None:
        waiter.match = await self._store.enter(waiter.ticket, past=waiter.match)

    async def _offer(self, waiter: _Waiter) -> None:
        waiter.session.send(await self._offers.make(waiter.ticket, waiter.session.address))
        waiter.has_offer = True

    def _on_entry(self, session: Session, room: LiveRoom) -> None:
        waiter = self._waiters.get(session)
        if waiter and not (waiter.match and waiter.match.code == room.state.code):
            self._withdraw_soon(session)
            session.send(replies.Unqueued(reason="entered"))

    def _withdraw_soon(self, session: Session) -> None:
        if waiter := self._forget(session):
            self._runtime.tasks.spawn(self._withdraw(waiter.ticket))

    async def _withdraw(self, ticket: Ticket) -> None:
        if match := await self._store.withdraw(ticket):
            await self._matches.drop_out(ticket.player, match.code)

    def _forget(self, session: Session) -> _Waiter | None:
        if waiter := self._waiters.pop(session, None):
            session.socket.ping_every(None)
            if waiter.step and waiter.step is not asyncio.current_task():
                waiter.step.cancel()
        return waiter
