"""Choosing each day's deal. It comes from the pool, so it is random, proved winnable and used only once."""

from datetime import date

from impatience.daily.model.calendar import ONE_DAY, day_at, grade_on
from impatience.daily.store.leaderboards import LeaderboardStore
from impatience.deals.pool import DealPool
from impatience.engine import VARIANTS
from impatience.runtime.runtime import Runtime

_PREPARE_SECONDS = 5


class DailyDeals:
    def __init__(self, runtime: Runtime, store: LeaderboardStore, pool: DealPool) -> None:
        self._runtime, self._store, self._pool = runtime, store, pool

    def start(self) -> None:
        if self._runtime.config.pool_size:
            self._runtime.tasks.repeat(self.prepare, _PREPARE_SECONDS)

    async def seed(self, variant: str, day: date) -> str | None:
        """The day's secret seed, the same on every node. None while one is still being found."""
        if chosen := await self._store.seed(variant, day):
            return chosen
        await self._pool.deal(
            variant, grade_on(day), lambda seed: self._store.choose_seed(variant, day, seed)
        )
        return await self._store.seed(variant, day)

    async def prepare(self) -> None:
        """Choose today's deals and tomorrow's, so that nobody waits at midnight."""
        today = day_at(self._runtime.clock.now())
        for day in (today, today + ONE_DAY):
            for variant in VARIANTS:
                await self.seed(variant, day)
