"""Everyone who is in a room through this node, and what each is told as the room changes."""

import time

from impatience.protocol import frames, replies
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import Refusal
from impatience.protocol.terms import LeftReason, RequestId
from impatience.rooms import render
from impatience.rooms.context import RoomContext
from impatience.rooms.member import Member
from impatience.rooms.model import access, visibility
from impatience.rooms.model.events import Acted, Barred, CalledOff, Erased, Paced, Said, Unseated
from impatience.rooms.model.state import Room
from impatience.rooms.replica import Replica
from impatience.rooms.snapshots import PlayerSnapshots
from impatience.rooms.spectators import SpectatorFeed
from impatience.rooms.store.cursor import Entry

_LEFT_BECAUSE: dict[object, LeftReason] = {
    Refusal.WATCHING_OWN_RACE: "racing",
    Refusal.REMOVED_FROM_ROOM: "removed",
}


class RoomBroadcaster:
    def __init__(self, context: RoomContext, replica: Replica) -> None:
        runtime, self._progress_timer = context.runtime, context.progress
        self._clock, self._replica = runtime.clock, replica
        self.seated: dict[str, Member] = {}
        self.spectators = SpectatorFeed(runtime, replica)
        self._snapshots = PlayerSnapshots(replica)
        self._outline, self._lines = _outline(replica.state), len(replica.state.chat)
        self._counts: dict[str, tuple[int, int, str, int]] = {}
        """Each racer's cards home, cards drawn, status and best. An action that changes none is no news."""
        self._progressed: set[str] = set()
        self._ranks: dict[str, int] = {}
        """The order that every player here has been told, if they have all been told the same."""
        self._order_may_have_changed = False
        self._progress_is_due, self._progress_sent_at = False, 0.0

    @property
    def has_members(self) -> bool:
        return bool(self.seated or self.spectators)

    # Members

    def add(self, member: Member, reply_to: RequestId | None) -> None:
        if member.connection:
            rival, seat = self.seated.get(member.player), self._replica.state.seats.get(member.player)
            if rival and seat and rival.connection == seat.connection:
                self._close_replaced(member)  # A later connection overtook this one on its way in.
                return
            if rival:
                self._close_replaced(rival)
            self.seated[member.player] = member
            self._check_seats()
        self.send_snapshot(member, reply_to)

    def remove(self, member: Member) -> None:
        member.present = False
        self.spectators.discard(member)
        if self.seated.get(member.player) is member:
            del self.seated[member.player]

    def dismiss(self, member: Member, reason: LeftReason) -> None:
        if member.present:
            self.remove(member)
            member.session.send(replies.Left(code=member.code, reason=reason), member.leave_request)

    def send_snapshot(self, member: Member, reply_to: RequestId | None = None) -> None:
        if not member.present:
            member.call_off(reply_to)
        elif member.watching:
            self.spectators.add(member, reply_to)
        else:
            self.spectators.discard(member)
            if self._order_may_have_changed:
                self._ranks = {}
            frame = frames.frame_parts(self._snapshots.json_for(member.viewer, self._clock.now()), reply_to)
            member.snapshot_bytes = len(frame)
            member.session.socket.send(frame)

    # The replica's observer

    def on_event(self, entry: Entry) -> None:
        event, room = entry.event, self._replica.state
        if type(event) is Acted and not event.last:
            self._note_progress(room, event.player)
            self.spectators.note_change()
        elif isinstance(event, Paced):
            self.spectators.note_change()
        elif isinstance(event, Said):
            self._send_chat(room, entry.at, event)
        else:
            if isinstance(event, Unseated | Barred):
                self._dismiss_player(room, event.player)
            elif isinstance(event, CalledOff):
                for member in (*self.seated.values(), *self.spectators):
                    self.dismiss(member, "called_off")
            self._check_seats()
            self._send_ended_runs(room)
            if _outline(room) == self._outline and not (
                isinstance(event, Erased) or len(room.chat) < self._lines
            ):
                self._send_roster(room)
            else:
                self._send_snapshots(room)

    def on_reload(self) -> None:
        self._check_seats()
        self._send_snapshots(self._replica.state)

    def on_lost(self, why: Refusal) -> None:
        for member in (*self.seated.values(), *self.spectators):
            if why is Refusal.ROOM_EXPIRED:
                self.dismiss(member, "expired")
            else:
                self._ask_to_reconnect(member)  # They may reach a node that can read the room.

    # Progress

    def _note_progress(self, room: Room, player: str) -> None:
        run = room.race.runs[player]
        counts = (len(run.game.homed), run.game.drawn, run.status, run.best_home)
        before = self._counts.get(player)
        if counts != before:
            if before is None or run.best_home > before[3]:
                self._order_may_have_changed = True
            self._counts[player] = counts
            self._progressed.add(player)
            self.spectators.note_progress(player)
            if not self._progress_is_due:
                self._progress_is_due = True
                self._progress_timer.call(self._send_due_progress, self._progress_sent_at)

    def _send_due_progress(self) -> None:
        self._progress_is_due, self._progress_sent_at = False, time.monotonic()
        self._send_progress()

    def _send_progress(self) -> None:
        room = self._replica.state
        news = {player: render.progress_frame(room, player) for player in self._progressed}
        self._progressed.clear()
        if (
            self._order_may_have_changed
            and room.race.phase == "running"
            and (ranks := render.ranks(room)) != self._ranks
        ):
            self._ranks = ranks
            news[""] = frames.ranks(room.race.id, ranks)
        self._order_may_have_changed = False
        everything = b"".join(news.values())
        for receiver, member in self.seated.items():
            data = everything.replace(news[receiver], b"") if receiver in news else everything
            if data and not member.watching:
                socket = member.session.socket
                (socket.send_with_next if member.awaits_ack else socket.send)(data)

    def _send_ended_runs(self, room: Room) -> None:
        """A run's end is told at once, and so before the results."""
        if room.race.phase == "running":
            for player, run in room.race.runs.items():
                if run.status != "playing":
                    self._note_progress(room, player)
            self._send_progress()

    # Other news

    def _send_snapshots(self, room: Room) -> None:
        self._outline, self._lines = _outline(room), len(room.chat)
        self._ranks, self._order_may_have_changed = render.ranks(room), False
        self._counts.clear()
        self._progressed.clear()
        self._check_spectators(room)
        for member in self._players():
            self.send_snapshot(member)
        self.spectators.queue_snapshot()

    def _send_roster(self, room: Room) -> None:
        self._ranks = render.ranks(room)
        if players := self._players():
            frame = frames.frame(render.roster(room))
            for member in players:
                member.session.socket.send(frame)
        self.spectators.note_roster()

    def _send_chat(self, room: Room, at: int, said: Said) -> None:
        if not room.chat or room.chat[-1][1] is not said:
            return  # The room ignored it: it is a repeat, or its author has been removed.
        self._lines = len(room.chat)
        frame = frames.frame(render.chat(at, said))
        for member in self._players():
            if visibility.hears(room, member.viewer, said):
                member.session.socket.send(frame)
        self.spectators.queue(frame)

    def _players(self) -> list[Member]:
        return [member for member in self.seated.values() if not member.watching]

    # Who may stay

    def _dismiss_player(self, room: Room, player: str) -> None:
        is_removed = player in room.removed
        if member := self.seated.get(player):
            self.dismiss(member, "removed" if is_removed else "left")
        if is_removed:
            for spectator in self.spectators:
                if spectator.player == player:
                    self.dismiss(spectator, "removed")

    def _check_seats(self) -> None:
        seats = self._replica.state.seats
        for member in list(self.seated.values()):
            seat = seats.get(member.player)
            if seat is None:
                self._ask_to_reconnect(member)  # Redis has lost the seat, and they will ask for it again.
            elif (
                seat.connection not in (None, member.connection)
                and seat.connection_changed_at >= member.connected_at
            ):
                self._close_replaced(member)

    def _check_spectators(self, room: Room) -> None:
        for member in self.spectators:
            if refusal := access.why_not_watch(room, member.player):
                if member.connection:
                    member.watching = False
                else:
                    self.dismiss(member, _LEFT_BECAUSE.get(refusal.why, "not_watchable"))

    def _close_replaced(self, member: Member) -> None:
        self.remove(member)
        member.session.socket.close(CloseCode.TAKEN_OVER, "This seat is now in use somewhere else.")

    def _ask_to_reconnect(self, member: Member) -> None:
        self.remove(member)
        member.session.socket.close(CloseCode.RESTARTING, "Please reconnect.")


def _outline(room: Room) -> tuple[object, ...]:
    """What a `roster` does not hold. When any of it changes, everyone gets a whole snapshot."""
    return room.race.id, room.race.phase, room.race.paused_at, room.options, room.seed
