"""The rooms that this node has in memory. They are only a cache: any can be dropped and read again."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from pydantic_core import from_json

from impatience.players.model import Player
from impatience.players.store import unless_deleted
from impatience.protocol.codes import ROOM_CODE_LENGTH, WATCH_CODE_LENGTH, new_code, new_id
from impatience.protocol.documents import GhostRecord
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import Achievement, Ghost, Patron, RoomKind
from impatience.protocol.text import numbered
from impatience.races.model import DailyDeal
from impatience.rooms import render
from impatience.rooms.context import RoomContext
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model.events import Appointment, Convened, Opened
from impatience.rooms.model.options import Options
from impatience.rooms.store.codec import NewerDataError, decode_event
from impatience.rooms.store.cursor import Entry
from impatience.rooms.store.keys import Place
from impatience.runtime.steps import in_steps

LINGER_SECONDS = 4
"""How long an empty room stays in memory, in case someone is only reloading."""
SWEEP_SECONDS = 0.5
POLL_SECONDS = 2
_POLL_BATCH = 250


class RoomRegistry:
    def __init__(self, context: RoomContext) -> None:
        self._context, self._runtime, self._logs = context, context.runtime, context.logs
        self.held: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[Refusal | None]] = {}
        self._in_use: Counter[str] = Counter()
        self._needed_at: dict[str, float] = {}
        self._polled_heads: dict[str, str] = {}
        """Each room's latest event at the last poll. A room that has had none since is quiet."""
        subscriber = self._runtime.subscriber
        subscriber.add(subscriber.own_channel, self._on_published, self._on_subscribed)

    def start(self) -> None:
        self._runtime.tasks.repeat(self.sweep, SWEEP_SECONDS)
        self._runtime.tasks.repeat(self.poll, POLL_SECONDS)

    async def create(
        self, host: Player, options: Options, *, solo: bool, ghost: GhostRecord | None = None
    ) -> str:
        """Open a room, and give its code."""
        while True:
            code = new_code(ROOM_CODE_LENGTH)
            if await self.open(code, host, options, solo=solo, ghost=ghost):
                return code

    async def open(
        self,
        code: str,
        host: Player,
        options: Options,
        *,
        solo: bool,
        ghost: GhostRecord | None = None,
        daily: DailyDeal | None = None,
        patron: Patron | None = None,
    ) -> bool:
        """Open a room under this very code. False if there is one already."""
        race, watch_code = await self._reserve_names(code)
        opened = Opened(
            code,
            watch_code,
            race,
            host.id,
            host.name,
            options,
            solo,
            daily=daily,
            program=host.program,
            patron=patron,
        )
        if ghost:
            opened = replace(
                opened,
                ghost=Ghost(ghost.race, ghost.player),
                ghost_result=Achievement(ghost.home, ghost.time_ms),
            )
        await self._context.mentions.note(host.id, code)
        return await self._logs.create(opened)

    async def convene(
        self,
        code: str,
        kind: RoomKind,
        options: Options,
        players: Sequence[Player],
        *,
        race: str | None = None,
        appointment: Appointment | None = None,
        patron: Patron | None = None,
    ) -> bool:
        """Open a room with no host, and seat those players who still exist. False if the code is taken."""
        race, watch_code = await self._reserve_names(code, race)
        names: dict[str, str] = {}
        for player in players:
            with unless_deleted():
                await self._context.mentions.note(player.id, code)
                names[player.id] = numbered(player.name, list(names.values()))
        programs = tuple(player.id for player in players if player.program)
        return await self._logs.create(
            Convened(code, watch_code, race, kind, options, names, appointment, patron, programs)
        )

    @contextlib.asynccontextmanager
    async def use(self, code: str) -> AsyncIterator[LiveRoom]:
        """The room, kept in memory for as long as the block runs. Refuses a code that has none."""
        self._in_use[code] += 1
        try:
            if code in self.held and self.held[code].replica.lost:
                self._drop(code)
            if code not in self.held:
                if code not in self._loading:
                    self._loading[code] = self._runtime.tasks.spawn(self._load(code))
                if refusal := await asyncio.shield(self._loading[code]):
                    raise RefusedError(refusal)
            require(code in self.held, Refusal.NO_SUCH_ROOM)
            self._needed_at[code] = time.monotonic()
            yield self.held[code]
        finally:
            self._in_use[code] -= 1
            if not self._in_use[code]:
                del self._in_use[code]

    async def code_behind(self, code: str) -> str:
        """The room's own code, given that or its watch code."""
        if len(code) != WATCH_CODE_LENGTH:
            return code
        found = await self._context.directory.room_of(code)
        if found is None:
            raise RefusedError(Refusal.NO_SUCH_ROOM)
        return found

    async def sweep(self) -> None:
        """Attend to the rooms whose deadlines have come, whichever node set them."""
        for code in await self._logs.claim_due():
            self._runtime.tasks.spawn(self._attend(code))

    async def poll(self) -> None:
        """Check the quiet rooms against their logs, and let go of those that nobody needs."""
        heads = {code: room.replica.cursor.head for code, room in self.held.items()}
        quiet = [
            self.held[code].replica.place
            for code, head in heads.items()
            if self._polled_heads.get(code) == head
        ]
        self._polled_heads = heads
        await self._evict()
        for start in range(0, len(quiet), _POLL_BATCH):
            await self._compare(quiet[start : start + _POLL_BATCH])
        for room in list(self.held.values()):
            if not room.presence.other_nodes() <= self._runtime.health.alive:
                room.reconciler.wake()

    def close(self) -> None:
        for code in list(self.held):
            self._drop(code)

    async def _reserve_names(self, code: str, race: str | None = None) -> tuple[str, str]:
        """A new room's first race id, and its watch code."""
        race, watch_code = race or new_id(), new_code(WATCH_CODE_LENGTH)
        while not await self._context.directory.set_watch_code(watch_code, code):
            watch_code = new_code(WATCH_CODE_LENGTH)
        await self._context.archive.reserve(race)
        return race, watch_code

    def _on_published(self, message: str) -> None:
        """Events that other nodes have stored. Whatever does not follow on is read from the log."""
        for code, previous, event_id, line in from_json(message):
            room = self.held.get(code)
            if room is None:
                # Redis has lost our letting go of it, and perhaps that our players had left.
                self._runtime.tasks.spawn(self._attend(code))
                continue
            with contextlib.suppress(NewerDataError):
                room.replica.accept(Entry.of(previous, event_id, decode_event(line)))
            if room.replica.cursor.head != event_id:
                self._catch_up(room)

    def _on_subscribed(self) -> None:
        self._polled_heads = {code: room.replica.cursor.head for code, room in self.held.items()}
        self._runtime.tasks.spawn(self.poll())

    async def _load(self, code: str) -> Refusal | None:
        try:
            if loaded := await self._logs.find(code):
                await in_steps(render.prepare_runs(loaded.room))
        except NewerDataError:
            return Refusal.ROOM_TOO_NEW
        finally:
            del self._loading[code]
        if loaded is None:
            return Refusal.NO_SUCH_ROOM
        room = self.held[code] = LiveRoom(self._context, loaded)
        room.reconciler.wake()
        self._runtime.metrics.rooms.inc()
        return None

    async def _attend(self, code: str) -> None:
        try:
            async with self.use(code) as room:
                await room.replica.sync()
                room.reconciler.wake()
        except RefusedError as refusal:
            if refusal.code == "no_such_room":
                await self._logs.unschedule(code)

    async def _compare(self, places: list[Place]) -> None:
        for place, head in (await self._logs.heads(places)).items():
            room = self.held.get(place.code)
            if room and (
                head is None or head.id != room.replica.cursor.head or self._runtime.node not in head.nodes
            ):
                self._catch_up(room)
            for node in await self._runtime.health.dead_among(set(head.nodes)) if head else ():
                await self._logs.release(place, node)

    def _catch_up(self, room: LiveRoom) -> None:
        async def sync() -> None:
            with contextlib.suppress(RefusedError):
                await room.replica.sync()

        self._runtime.tasks.spawn(sync())

    async def _evict(self) -> None:
        now = time.monotonic()
        for code, room in list(self.held.items()):
            if self.held.get(code) is not room:
                continue
            if room.broadcaster.has_members or code in self._in_use:
                self._needed_at[code] = now
            elif now - self._needed_at.get(code, 0) > LINGER_SECONDS and not room.reconciler.busy:
                self._drop(code)
                room.replica.observers.clear()  # A cycle would be left to a full garbage collection.
                await self._logs.release(room.replica.place, self._runtime.node)
                if code in self.held:  # It came back while we let go, and must be published to us again.
                    self._catch_up(self.held[code])

    def _drop(self, code: str) -> None:
        self.held.pop(code).reconciler.stop()
        self._needed_at.pop(code, None)
        self._runtime.metrics.rooms.dec()
