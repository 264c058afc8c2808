"""The sessions on this node that attend a tournament. Each is seated in its player's room at every round."""

import asyncio
import contextlib
from dataclasses import dataclass

from impatience.gateway.session import Gateway, Session
from impatience.players.store import PlayerStore
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms.model import access
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.visits import Visits
from impatience.runtime.errors import StoreError
from impatience.tournaments.model.state import Round
from impatience.tournaments.store import TournamentStore, topic_of

_RETRY_SECONDS = 0.05
_RECHECK_SECONDS = 1
MOST_ATTENDED = 8
"""By one session. The earliest makes room."""


@dataclass(slots=True)
class _Attendee:
    insists: bool
    """Whether to seat them in this round even if their run is over, or another device has the seat."""
    round: int = 0
    """The latest that they have been seen to for."""


class Attendance:
    def __init__(
        self,
        gateway: Gateway,
        store: TournamentStore,
        rooms: RoomRegistry,
        visits: Visits,
        players: PlayerStore,
    ) -> None:
        self._runtime, self._store, self._rooms = gateway.runtime, store, rooms
        self._visits, self._players = visits, players
        self._attendees: dict[str, dict[Session, _Attendee]] = {}
        self._attended: dict[Session, list[str]] = {}
        gateway.on_session_end.append(self._forget)

    def add(self, session: Session, code: str, *, insists: bool) -> None:
        others = [other for other in self._attended.get(session, ()) if other != code]
        if len(others) >= MOST_ATTENDED:
            self._attendees.get(others.pop(0), {}).pop(session, None)
        self._attended[session] = [*others, code]
        if code not in self._attendees:
            self._attendees[code] = {}
            self._runtime.tasks.spawn(self._follow(code))
        self._attendees[code].pop(session, None)  # The latest to ask comes last.
        self._attendees[code][session] = _Attendee(insists)
        self._runtime.topics.wake(topic_of(code))

    def _forget(self, session: Session) -> None:
        for code in self._attended.pop(session, ()):
            self._attendees.get(code, {}).pop(session, None)

    async def _follow(self, code: str) -> None:
        try:
            with self._runtime.topics.watch([topic_of(code)]) as changed:
                while self._attendees[code]:
                    changed.clear()
                    try:
                        pause = _RECHECK_SECONDS if await self._seat_everyone(code) else _RETRY_SECONDS
                    except StoreError:
                        pause = _RECHECK_SECONDS
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), pause)
        finally:
            del self._attendees[code]

    async def _seat_everyone(self, code: str) -> bool:
        """False if some are still to be seated."""
        attendees = dict(self._attendees[code])
        tournament = await self._store.read(code)
        if tournament is None or tournament.ending:
            self._attendees[code].clear()
            return True
        round_ = tournament.round_in_play
        if round_ is None:
            for attendee in attendees.values():
                attendee.insists = False
            return True
        latest = {session.player: (session, each) for session, each in attendees.items()}
        due = [(session, each) for session, each in latest.values() if each.round < round_.number]
        # All at once, since the round begins on time: whoever waits for another's seat can miss its start.
        return all(await asyncio.gather(*(self._seat(session, each, round_) for session, each in due)))

    async def _seat(self, session: Session, attendee: _Attendee, round_: Round) -> bool:
        try:
            if planned := round_.room_of(session.player):
                await self._join(session, planned.code, insists=attendee.insists)
        except StoreError:
            return False
        except RefusedError as refusal:
            if refusal.why is Refusal.NO_SUCH_ROOM:  # It is about to be opened.
                return False
        attendee.round, attendee.insists = round_.number, False
        return True

    async def _join(self, session: Session, code: str, *, insists: bool) -> None:
        async with self._rooms.use(code) as room:
            seat = room.state.seats.get(session.player)
            if seat and (insists or (not seat.connection and access.is_racing(room.state, session.player))):
                if before := self._visits.current(session):
                    # They are told how the last round ended before they are told of the next.
                    with contextlib.suppress(RefusedError):
                        await before.room.replica.sync()
                await self._visits.join(session, room, await self._players.visit(session.player), None)
