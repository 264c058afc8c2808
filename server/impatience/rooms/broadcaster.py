"""Everyone who is in a room through this node, and what each is told."""

import asyncio
from collections.abc import Callable

from impatience.protocol import frames
from impatience.protocol import replies
from impatience.protocol.frames import CloseCode
from impatience.rooms import render
from impatience.rooms.member import Member
from impatience.rooms.model import visibility
from impatience.rooms.model.events import Acted, Link, Said, Unseated
from impatience.rooms.model.state import Room
from impatience.rooms.spectators import Crowd
from impatience.rooms.store.cursor import Entry
from impatience.runtime.context import Context

PROGRESS_SECONDS = 0.15
"""How long progress is gathered. The protocol promises 250 ms, which leaves room for a busy loop."""


class Audience:
    def __init__(self, context: Context, state: Callable[[], Room]) -> None:
        self._context, self._state = context, state
        self.seated: dict[str, Member] = {}
        self.crowd = Crowd(context, state)
        self.snapshot_bytes = 0
        """The size of the latest one sent to a player."""
        self._outline = _outline(state())
        self._counts: dict[str, tuple[int, int, str]] = {}
        self._progressed: set[str] = set()
        self._progress_timer: asyncio.TimerHandle | None = None

    def __bool__(self) -> bool:
        return bool(self.seated or self.crowd)

    def add(self, member: Member) -> None:
        if member.link:
            rival = self.seated.get(member.player)
            if rival and rival.link == self._holder(member.player):
                self._take_over(member)  # It was overtaken on its way in.
                return
            if rival:
                self._take_over(rival)
            self.seated[member.player] = member
            self._check_seats()
        self.show(member)

    def remove(self, member: Member) -> None:
        member.present = False
        self.crowd.discard(member)
        if self.seated.get(member.player) is member:
            del self.seated[member.player]

    def dismiss(self, member: Member, reason: replies.LeftReason) -> None:
        if member.present:
            self.remove(member)
            member.outbox.send(frames.frame(replies.Left(code=member.code, reason=reason)))

    def dismiss_all(self, reason: replies.LeftReason) -> None:
        for member in (*self.seated.values(), *self.crowd):
            self.dismiss(member, reason)

    def show(self, member: Member) -> None:
        """Send a snapshot."""
        if not member.present:
            return
        if member.watching:
            self.crowd.add(member)
        else:
            self.crowd.discard(member)
            snapshot = frames.frame(render.snapshot(self._state(), member.viewer, self._context.clock.now()))
            self.snapshot_bytes = len(snapshot)
            member.outbox.send(snapshot)

    def on_event(self, entry: Entry) -> None:
        event, room = entry.event, self._state()
        if type(event) is Acted and not event.last:
            self._note_progress(room, event.player)
            self.crowd.touch()
        elif isinstance(event, Said):
            self._tell_chat(room, entry.at, event)
        else:
            if isinstance(event, Unseated) and (member := self.seated.get(event.player)):
                self.dismiss(member, "removed" if event.removed else "left")
            self._check_seats()
            self._tell_endings(room)
            if _outline(room) == self._outline:
                self._tell_roster(room)
            else:
                self.show_all()

    def show_all(self) -> None:
        room = self._state()
        self._outline = _outline(room)
        self._counts.clear()
        self._progressed.clear()
        self._check_seats()
        self._check_spectators(room)
        for member in self._players():
            self.show(member)
        self.crowd.snapshot()

    def _players(self) -> list[Member]:
        return [member for member in self.seated.values() if not member.watching]

    def _check_seats(self) -> None:
        seats = self._state().seats
        for member in list(self.seated.values()):
            seat = seats.get(member.player)
            if seat is None:
                # Redis has lost the seat. A client that reconnects asks for it again.
                self._close(member, CloseCode.RESTARTING, "Please reconnect.")
            elif seat.link not in (None, member.link) and seat.link_at >= member.since:
                self._take_over(member)

    def _check_spectators(self, room: Room) -> None:
        for member in self.crowd:
            if not visibility.is_watchable(room) or visibility.is_racing(room, member.player):
                if member.link:
                    member.watching = False
                else:
                    self.dismiss(member, "racing" if visibility.is_watchable(room) else "not_watchable")

    def _holder(self, player: str) -> Link | None:
        seat = self._state().seats.get(player)
        return seat.link if seat else None

    def _take_over(self, loser: Member) -> None:
        self._close(loser, CloseCode.TAKEN_OVER, "This seat is now in use somewhere else.")

    def _close(self, member: Member, code: CloseCode, reason: str) -> None:
        self.remove(member)
        member.outbox.close(code, reason)

    def _tell_roster(self, room: Room) -> None:
        if players := self._players():
            frame = frames.frame(render.roster(room))
            for member in players:
                member.outbox.send(frame)
        self.crowd.roster()

    def _tell_chat(self, room: Room, at: int, said: Said) -> None:
        if room.chat[-1][1] is not said:
            return  # A repeat, which the room ignored.
        frame = frames.frame(render.chat(at, said))
        for member in self._players():
            if visibility.hears(room, member.viewer, said):
                member.outbox.send(frame)
        self.crowd.tell(frame)

    def _tell_endings(self, room: Room) -> None:
        """A run's end is told at once, and so before the results."""
        if room.race.phase == "running":
            for player, run in room.race.runs.items():
                if run.status != "playing":
                    self._note_progress(room, player)
            self._tell_progress()

    def _note_progress(self, room: Room, player: str) -> None:
        run = room.race.runs[player]
        counts = (len(run.game.homed), run.game.drawn, run.status)
        if counts != self._counts.get(player):
            self._counts[player] = counts
            self._progressed.add(player)
            self.crowd.progress(player)
            if self._progress_timer is None:
                self._progress_timer = asyncio.get_running_loop().call_later(
                    PROGRESS_SECONDS, self._tell_progress
                )

    def _tell_progress(self) -> None:
        if self._progress_timer:
            self._progress_timer.cancel()
            self._progress_timer = None
        race = self._state().race
        news = [(player, frames.progress(race.id, player, race.runs[player])) for player in self._progressed]
        self._progressed.clear()
        for receiver, member in self.seated.items():
            if not member.watching and (
                data := b"".join([frame for player, frame in news if player != receiver])
            ):
                member.outbox.send(data)


def _outline(room: Room) -> tuple[object, ...]:
    """What only a whole snapshot tells."""
    return room.race.id, room.race.phase, room.options, room.seed
