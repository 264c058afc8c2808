"""A player's one attempt at a daily deal, which is a room with the `DAILY` policy.

Each step of beginning one can be repeated, so the next request finishes what a crash or a second tab left
half done.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from datetime import date

from impatience.daily.deals import DailyDeals
from impatience.daily.model.calendar import ONE_DAY, daily_on, day_at, grade_on
from impatience.daily.store.attempts import AttemptStore
from impatience.players.model import Player
from impatience.protocol.codes import RESERVED_CODE_LENGTH, new_code
from impatience.protocol.documents import Attempt
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands, policy
from impatience.rooms.model.options import Options
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.clock import Clock

_START_PAUSES = (0.001, 0.004, 0.015, 0.05, 0.2, 0.5, 1)


class Attempts:
    def __init__(self, store: AttemptStore, deals: DailyDeals, rooms: RoomRegistry, clock: Clock) -> None:
        self._store, self._deals, self._rooms, self._clock = store, deals, rooms, clock

    async def room_code(self, player: Player, variant: str) -> str | None:
        """That of the attempt that exists, or of a new one. None while today's deal is being found."""
        attempts, today = await self._store.latest(player.id), day_at(self._clock.now())
        # Someone who comes back just after midnight means the game that they are in the middle of.
        if (late := attempts.get((today - ONE_DAY, variant))) and await self._is_running(late):
            return late.code
        if attempt := attempts.get((today, variant)):
            return attempt.code
        if await self._deals.seed(variant, today) is None:
            return None
        code = await self._store.claim(player.id, today, variant, new_code(RESERVED_CODE_LENGTH))
        options = Options.defaults(variant, policy.DAILY).changed({"grade": grade_on(today)})
        await self._rooms.open(code, player, options, solo=True, daily=daily_on(today, variant))
        await self._store.begin(player.id, today, variant)
        return code

    @contextlib.asynccontextmanager
    async def room(self, code: str) -> AsyncIterator[LiveRoom]:
        """An attempt's room, once it is running or over."""
        try:
            async with self._rooms.use(code) as room:
                await self._see_started(room)
                yield room
        except RefusedError as refusal:
            if refusal.code != "no_such_room":
                raise
            raise RefusedError(Refusal.ATTEMPT_EXPIRED) from None

    async def _is_running(self, attempt: Attempt) -> bool:
        if attempt.result is None:
            with contextlib.suppress(RefusedError):
                async with self.room(attempt.code) as room:
                    return room.state.race.phase == "running"
        return False

    async def _see_started(self, room: LiveRoom) -> None:
        await room.replica.sync()
        race, options, daily = room.state.race.id, room.state.options, room.state.daily
        assert daily is not None
        if room.state.seed is None and (
            seed := await self._deals.seed(options.variant, date.fromisoformat(daily.date))
        ):
            await room.replica.command(lambda state: commands.deal(state, race, options.deal_kind, seed))
        # Redis stamps the countdown, and this node's clock can be a moment behind.
        for pause in _START_PAUSES:
            await room.reconciler.reconcile()
            if room.state.race.phase in ("running", "finished"):
                return
            await asyncio.sleep(pause)
        raise StoreError("the attempt did not start")
