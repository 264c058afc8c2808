"""What a room's spectators on this node are sent.

Whatever happens in a tick is serialised once, and goes to each spectator in one write. The writes are
spread over the tick in small shares, so a racer's `ack` never waits for a crowd.
"""

import asyncio
from collections.abc import Iterator

from impatience.protocol import frames, replies
from impatience.protocol.terms import RequestId
from impatience.rooms import render
from impatience.rooms.member import Member
from impatience.rooms.model import visibility
from impatience.rooms.model.state import Room
from impatience.rooms.model.visibility import Viewer
from impatience.rooms.replica import Replica
from impatience.runtime.runtime import Runtime

TICK_SECONDS = 0.1
_SHARES_PER_TICK = 64
_SMALLEST_SHARE = 16
_REST_SECONDS = 0.001
"""A real rest between shares, not just a turn of the event loop, leaves the processor to Redis too."""

_Delivery = tuple[Member, bytes, RequestId | None]
"""A spectator, and frames for them or, with a request's id, the JSON of the snapshot that answers it."""


class SpectatorFeed:
    def __init__(self, runtime: Runtime, replica: Replica) -> None:
        self._runtime, self._replica = runtime, replica
        self._following: set[Member] = set()
        """Those who have had a snapshot, and get only the news."""
        self._arriving: dict[Member, list[RequestId]] = {}
        """Those who get a snapshot at the next tick, with the ids of the requests that asked for it."""
        self._queued: list[bytes | dict[str, bytes]] = []
        """Frames for everyone, or for each of the room's two codes."""
        self._boards_shown: dict[str, tuple[int, bool]] = {}
        self._progressed: set[str] = set()
        self._ranks_shown: dict[str, int] = {}
        self._roster_changed = self._changed = self._sending = False

    def __len__(self) -> int:
        return len(self._following) + len(self._arriving)

    def __iter__(self) -> Iterator[Member]:
        return iter([*self._following, *self._arriving])

    def add(self, member: Member, reply_to: RequestId | None) -> None:
        """Send this spectator a snapshot, and from then on the news."""
        self._following.discard(member)
        requests = self._arriving.setdefault(member, [])
        if reply_to is not None:
            requests.append(reply_to)
        self.note_change()

    def discard(self, member: Member) -> None:
        self._following.discard(member)
        for request in self._arriving.pop(member, ()):
            member.call_off(request)

    def queue_snapshot(self) -> None:
        # Made now rather than at the tick, so that no phase is skipped.
        if self._following:
            snapshots = self._snapshots({member.code for member in self._following})
            self._queued.append({code: frames.frame_json(json) for code, json in snapshots.items()})
            self._boards_shown.clear()
            self._ranks_shown = {}
            self._progressed.clear()
            self.note_change()

    def queue(self, frame: bytes) -> None:
        if self._following:
            self._queued.append(frame)
            self.note_change()

    def note_progress(self, player: str) -> None:
        if self._following:
            self._progressed.add(player)

    def note_roster(self) -> None:
        self._roster_changed = True
        self.note_change()

    def note_change(self) -> None:
        """Make sure that there is another tick."""
        if self._following or self._arriving:
            self._changed = True
            if not self._sending:
                self._sending = True
                self._runtime.tasks.spawn(self._send_while_changing())

    async def _send_while_changing(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._changed:
                self._changed, next_tick = False, loop.time() + TICK_SECONDS
                await self._deliver(self._deliveries())
                await asyncio.sleep(max(next_tick - loop.time(), 0))
        finally:
            self._sending = False

    async def _deliver(self, deliveries: list[_Delivery]) -> None:
        share = max(len(deliveries) // _SHARES_PER_TICK, _SMALLEST_SHARE)
        for start in range(0, len(deliveries), share):
            if start:
                await asyncio.sleep(_REST_SECONDS)
            for member, data, reply_to in deliveries[start : start + share]:
                if member not in self._following:
                    member.call_off(reply_to)
                else:
                    member.session.socket.send(
                        data if reply_to is None else frames.frame_json(data, reply_to)
                    )

    def _deliveries(self) -> list[_Delivery]:
        room = self._replica.state
        parts, self._queued = [*self._queued, *self._news(room)], []
        news = {
            code: b"".join(part if isinstance(part, bytes) else part.get(code, b"") for part in parts)
            for code in (room.code, room.watch_code)
        }
        deliveries: list[_Delivery] = [
            (member, news[member.code], None) for member in self._following if news[member.code]
        ]
        snapshots = self._snapshots({member.code for member in self._arriving})
        framed = {code: frames.frame_json(json) for code, json in snapshots.items()}
        for member, requests in self._arriving.items():
            answers: list[_Delivery] = [(member, snapshots[member.code], request) for request in requests]
            deliveries += answers or [(member, framed[member.code], None)]
        if not self._following:
            self._ranks_shown = {}  # Nobody was following, so the order has not been kept track of.
        self._following.update(self._arriving)
        self._arriving.clear()
        return deliveries

    def _news(self, room: Room) -> Iterator[bytes]:
        for player in room.race.runs:
            if update := self._board_if_changed(room, player):
                yield update
            if player in self._progressed:
                yield render.progress_frame(room, player)
        if self._roster_changed:
            self._ranks_shown = {}
            yield frames.frame(render.roster(room))
        elif (
            self._progressed
            and room.race.phase == "running"
            and (ranks := render.ranks(room)) != self._ranks_shown
        ):
            self._ranks_shown = ranks
            yield frames.frame(replies.Ranks(race=room.race.id, ranks=ranks))
        self._progressed.clear()
        self._roster_changed = False

    def _board_if_changed(self, room: Room, player: str) -> bytes | None:
        shown = self._boards_shown.get(player, (0, False))
        board = visibility.board_for(room, Viewer(None, room.watch_code), player, unless=shown)
        if board is None:
            return None
        self._boards_shown[player] = board.seq, board.held
        return render.board_frame(room, player, board)

    def _snapshots(self, codes: set[str]) -> dict[str, bytes]:
        """As JSON, for each of these codes."""
        room, now = self._replica.state, self._runtime.clock.now()
        return {code: render.snapshot_json(room, Viewer(None, code), now) for code in codes}
