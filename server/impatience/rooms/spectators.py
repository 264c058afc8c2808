"""A room's spectators on this node.

Whatever happens in a tick is serialised once, and goes to each spectator in one write. The writes are
spread over the tick in small shares, so a racer's `ack` never waits for a crowd.
"""

import asyncio
from collections.abc import Callable, Iterator

from impatience.protocol import frames
from impatience.rooms import render
from impatience.rooms.member import Member
from impatience.rooms.model import visibility
from impatience.rooms.model.state import Room
from impatience.rooms.model.visibility import Viewer
from impatience.runtime.context import Context

TICK_SECONDS = 0.1
_SHARES_PER_TICK = 64
_SMALLEST_SHARE = 16
_REST_SECONDS = 0.001
"""A real rest between shares, not just a turn of the loop, leaves the processor to Redis too."""


class Crowd:
    def __init__(self, context: Context, state: Callable[[], Room]) -> None:
        self._context, self._state = context, state
        self._settled: set[Member] = set()
        self._arriving: set[Member] = set()
        self._queued: list[bytes | dict[str, bytes]] = []
        """Frames for everyone, or for each of the room's two codes."""
        self._boards_shown: dict[str, tuple[int, bool]] = {}
        self._progressed: set[str] = set()
        self._roster_changed = self._changed = self._sending = False

    def __len__(self) -> int:
        return len(self._settled) + len(self._arriving)

    def __iter__(self) -> Iterator[Member]:
        return iter([*self._settled, *self._arriving])

    def add(self, member: Member) -> None:
        """Send this spectator a snapshot, and from then on the news."""
        self._settled.discard(member)
        self._arriving.add(member)
        self.touch()

    def discard(self, member: Member) -> None:
        self._settled.discard(member)
        self._arriving.discard(member)

    def snapshot(self) -> None:
        # Made now rather than at the tick, so that no phase is skipped.
        if self._settled:
            self._queued.append(self._snapshots({member.code for member in self._settled}))
            self._boards_shown.clear()
            self._progressed.clear()
            self.touch()

    def tell(self, frame: bytes) -> None:
        if self._settled:
            self._queued.append(frame)
            self.touch()

    def progress(self, player: str) -> None:
        if self._settled:
            self._progressed.add(player)

    def roster(self) -> None:
        self._roster_changed = True
        self.touch()

    def touch(self) -> None:
        """Note that a board may have changed."""
        if self._settled or self._arriving:
            self._changed = True
            if not self._sending:
                self._sending = True
                self._context.tasks.spawn(self._send_while_changing())

    async def _send_while_changing(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._changed:
                self._changed, next_tick = False, loop.time() + TICK_SECONDS
                await self._deliver(self._deliveries())
                await asyncio.sleep(max(next_tick - loop.time(), 0))
        finally:
            self._sending = False

    async def _deliver(self, deliveries: list[tuple[Member, bytes]]) -> None:
        share = max(len(deliveries) // _SHARES_PER_TICK, _SMALLEST_SHARE)
        for start in range(0, len(deliveries), share):
            if start:
                await asyncio.sleep(_REST_SECONDS)
            for member, data in deliveries[start : start + share]:
                if member in self._settled:
                    member.outbox.send(data)

    def _deliveries(self) -> list[tuple[Member, bytes]]:
        room = self._state()
        parts, self._queued = [*self._queued, *self._news(room)], []
        news = {
            code: b"".join(part if isinstance(part, bytes) else part.get(code, b"") for part in parts)
            for code in (room.code, room.watch_code)
        }
        welcome = self._snapshots({member.code for member in self._arriving})
        deliveries = [(member, news[member.code]) for member in self._settled if news[member.code]]
        deliveries += [(member, welcome[member.code]) for member in self._arriving]
        self._settled |= self._arriving
        self._arriving.clear()
        return deliveries

    def _news(self, room: Room) -> Iterator[bytes]:
        race = room.race
        for player in race.runs:
            update = self._board_if_changed(room, player)
            if update:
                yield update
            if player in self._progressed:
                yield frames.progress(race.id, player, race.runs[player])
        if self._roster_changed:
            yield frames.frame(render.roster(room))
        self._progressed.clear()
        self._roster_changed = False

    def _board_if_changed(self, room: Room, player: str) -> bytes | None:
        face = visibility.board_for(room, Viewer(None, room.watch_code), player)
        if face is None or self._boards_shown.get(player, (0, False)) == (face.seq, face.held):
            return None
        self._boards_shown[player] = face.seq, face.held
        return frames.frame(render.board_update(room, player, face))

    def _snapshots(self, codes: set[str]) -> dict[str, bytes]:
        room, now = self._state(), self._context.clock.now()
        return {code: frames.frame(render.snapshot(room, Viewer(None, code), now)) for code in codes}
