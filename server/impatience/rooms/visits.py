"""Which room each session is in. A session is in at most one."""

from collections.abc import Callable
from typing import NamedTuple

from impatience.gateway.session import Gateway, Session
from impatience.players.model import Player
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import RequestId
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.member import Member


class Visit(NamedTuple):
    room: LiveRoom
    member: Member


class Visits:
    def __init__(self, gateway: Gateway) -> None:
        self._sessions = gateway.sessions
        self._visits: dict[Session, Visit] = {}
        self.on_entry: list[Callable[[Session, LiveRoom], None]] = []
        gateway.on_session_end.append(self.exit)

    def current(self, session: Session) -> Visit | None:
        visit = self._visits.get(session)
        return visit if visit and visit.member.present else None

    def in_room(self, session: Session, *, seated: bool = False) -> Visit:
        """Like `current`, but refuses a session that is in no room or, with `seated`, has no seat there."""
        visit = self._visits.get(session)
        if visit is None or not visit.member.present:
            raise RefusedError(Refusal.NOT_IN_A_ROOM)
        if seated and visit.member.connection is None:
            raise RefusedError(Refusal.ONLY_WATCHING)
        return visit

    async def join(
        self,
        session: Session,
        room: LiveRoom,
        player: Player,
        reply_to: RequestId | None,
        *,
        next_race: bool = False,
    ) -> None:
        """Take or resume a seat, and answer with the room."""
        visit = self.current(session)
        if visit and visit.room is room and visit.member.connection:
            await room.refresh(visit.member, reply_to, watching=False)
        else:
            self._move(session, Visit(room, await room.join(session, player, reply_to, next_race=next_race)))

    async def watch(self, session: Session, room: LiveRoom, code: str, reply_to: RequestId | None) -> None:
        visit = self.current(session)
        if visit and visit.room is room and visit.member.code == code:
            await room.refresh(visit.member, reply_to, watching=True)
        else:
            self._move(session, Visit(room, await room.watch(session, code, reply_to)))

    def charge_for_snapshot(self, session: Session) -> None:
        """A snapshot of a large room takes long to make, so asking for one counts as several messages."""
        if visit := self.current(session):
            session.charge_for_answer(visit.member.snapshot_bytes)

    def exit(self, session: Session) -> None:
        """The session hears no more of its room. It keeps its seat."""
        visit = self._visits.pop(session, None)
        if visit and visit.member.present:
            visit.room.disconnect(visit.member)

    def _move(self, session: Session, visit: Visit) -> None:
        # No `await` comes between entering one room and going from the other, so two never talk at once.
        self.exit(session)
        self._visits[session] = visit
        for listener in self.on_entry:
            listener(session, visit.room)
        if session not in self._sessions:  # It ended while the server was seating it.
            self.exit(session)
