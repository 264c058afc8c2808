"""The rooms that this node holds. Memory is only a cache: any of them can be dropped and read again."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import AsyncIterator

from impatience.players.store import Guest
from impatience.protocol.codes import ROOM_CODE_LENGTH, WATCH_CODE_LENGTH, new_code, new_id
from impatience.protocol.refusals import RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model.events import Daily, Ghost, Opened
from impatience.rooms.model.options import Options
from impatience.rooms.store.cursor import START, Entry
from impatience.rooms.store.logs import Loaded
from impatience.runtime.context import Context

LINGER_SECONDS = 4
"""How long an empty room stays in memory, in case someone is only reloading."""
_POLL_BATCH = 250


def no_such_room() -> RefusedError:
    return RefusedError("no_such_room", "There is no room with that code. It may have expired.")


class Rooms:
    def __init__(self, context: Context) -> None:
        self._context, self._logs = context, context.store.rooms
        self.held: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._in_use: Counter[str] = Counter()
        self._needed_at: dict[str, float] = {}
        self._polled_at: dict[str, str] = {}

    async def create(self, host: Guest, options: Options, *, solo: bool, ghost: Ghost | None = None) -> str:
        """Open a room, and give its code."""
        while True:
            code = new_code(ROOM_CODE_LENGTH)
            if await self.open(code, host, options, solo=solo, ghost=ghost):
                return code

    async def open(
        self,
        code: str,
        host: Guest,
        options: Options,
        *,
        solo: bool,
        ghost: Ghost | None = None,
        daily: Daily | None = None,
    ) -> bool:
        """Open a room under this very code. False if there is one already."""
        store, race, watch_code = self._context.store, new_id(), new_code(WATCH_CODE_LENGTH)
        while not await store.directory.set_watch_code(watch_code, code):
            watch_code = new_code(WATCH_CODE_LENGTH)
        await store.races.announce(race)
        return await self._logs.create(
            Opened(code, watch_code, race, host.id, host.name, options, solo, ghost, daily)
        )

    @contextlib.asynccontextmanager
    async def use(self, code: str) -> AsyncIterator[LiveRoom]:
        """The room, kept in memory for as long as the block runs. Refuses a code that has none."""
        self._in_use[code] += 1
        try:
            if code in self.held and self.held[code].replica.expired:
                self._drop(code)
            if code not in self.held:
                if code not in self._loading:
                    self._loading[code] = self._context.tasks.spawn(self._load(code))
                await asyncio.shield(self._loading[code])
            if code not in self.held:
                raise no_such_room()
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
        found = await self._context.store.directory.room_of(code)
        if found is None:
            raise no_such_room()
        return found

    def on_published(self, code: str, entry: Entry) -> None:
        # Pub/sub is a hint. Whatever does not follow on is read from the log.
        room = self.held.get(code)
        if room is None:
            # Redis has lost our letting go of it, and perhaps that our players had left.
            self._context.tasks.spawn(self._attend(code))
        elif not room.replica.accept(entry) and room.replica.cursor.head != entry.id:
            self._catch_up(room)

    def on_subscribed(self) -> None:
        self._polled_at = {code: room.replica.cursor.head for code, room in self.held.items()}
        self._context.tasks.spawn(self.poll())

    async def sweep(self) -> None:
        """Attend to the rooms whose deadlines have come, whichever node set them."""
        for code in await self._logs.claim_due():
            self._context.tasks.spawn(self._attend(code))

    async def poll(self) -> None:
        """Check the quiet rooms against their logs, and let go of those that nobody needs."""
        heads = {code: room.replica.cursor.head for code, room in self.held.items()}
        quiet = [code for code, head in heads.items() if self._polled_at.get(code) == head]
        self._polled_at = heads
        await self._evict()
        for start in range(0, len(quiet), _POLL_BATCH):
            await self._compare(quiet[start : start + _POLL_BATCH])
        for room in list(self.held.values()):
            if not room.presence.other_nodes() <= self._context.health.alive:
                room.keeper.wake()

    def close(self) -> None:
        for code in list(self.held):
            self._drop(code)

    async def _load(self, code: str) -> None:
        try:
            loaded = await self._logs.read(code)
            if isinstance(loaded, Loaded):
                room = self.held[code] = LiveRoom(self._context, loaded)
                room.keeper.wake()
                self._context.metrics.rooms.inc()
        finally:
            del self._loading[code]

    async def _attend(self, code: str) -> None:
        try:
            async with self.use(code) as room:
                await room.replica.sync()
                room.keeper.wake()
        except RefusedError:
            await self._logs.schedule(code, START, None)

    async def _compare(self, codes: list[str]) -> None:
        for code, head in (await self._logs.heads(codes)).items():
            room = self.held.get(code)
            if room and (
                head is None or head.id != room.replica.cursor.head or self._context.node not in head.nodes
            ):
                self._catch_up(room)
            for node in await self._context.health.dead_among(set(head.nodes)) if head else ():
                await self._logs.release(code, node)

    def _catch_up(self, room: LiveRoom) -> None:
        async def sync() -> None:
            with contextlib.suppress(RefusedError):
                await room.replica.sync()

        self._context.tasks.spawn(sync())

    async def _evict(self) -> None:
        now = time.monotonic()
        for code, room in list(self.held.items()):
            if self.held.get(code) is not room:
                continue
            if room.audience or code in self._in_use:
                self._needed_at[code] = now
            elif now - self._needed_at.get(code, 0) > LINGER_SECONDS and not room.keeper.busy:
                self._drop(code)
                await self._logs.release(code, self._context.node)
                if code in self.held:  # It came back while we let go, and must sign up again.
                    self._catch_up(self.held[code])

    def _drop(self, code: str) -> None:
        self.held.pop(code).keeper.stop()
        self._needed_at.pop(code, None)
        self._context.metrics.rooms.dec()
