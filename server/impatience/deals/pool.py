"""Hands out secret seeds, each at most once, and searches for more to keep proved ones in stock."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from impatience.deals.kinds import deal_kind
from impatience.deals.search import find_deals, new_seed
from impatience.deals.store import DealStore
from impatience.engine import VARIANTS
from impatience.protocol.terms import GradeChoice
from impatience.runtime.runtime import Runtime
from impatience.solver.levels import GRADES, Grade

RETRY_SECONDS = 0.2
"""How often someone who found the pool empty asks again."""

_RESERVE = 2
"""Kept of a kind that nobody has asked for. Each deal raises that by one, up to the pool's size."""
_REST_SECONDS = 5
_BETWEEN_SEARCHES_SECONDS = 0.02
_KINDS = [(variant, grade) for variant in VARIANTS for grade in GRADES]


class DealPool:
    def __init__(self, runtime: Runtime, store: DealStore) -> None:
        self._runtime, self._store = runtime, store
        self._worker = runtime.search_worker(niceness=10)
        self._missed_at: dict[tuple[str, Grade], float] = {}
        """When someone last asked for a kind of deal that was out of stock."""
        self._dealt = Counter[tuple[str, Grade]]()
        self._taken = asyncio.Event()

    def start(self) -> None:
        self._runtime.tasks.repeat(self.fill, _BETWEEN_SEARCHES_SECONDS)

    async def deal(
        self, variant: str, grade: GradeChoice, store: Callable[[str], Awaitable[str | None]]
    ) -> bool:
        """Take a seed and let `store` write it somewhere. False if none is in stock.

        `store` returns the seed that its place holds afterwards, or None if it cannot tell. Ours goes back to
        the pool only if that is another, which means that a rival wrote first. After an error, or in any
        doubt, it may have been stored. Then it is thrown away, since a seed that is dealt twice is no secret.
        """
        seed = await self._take(variant, grade)
        if seed is None:
            return False
        if await store(seed) not in (seed, None) and grade != "any":
            await self._add(variant, grade, [seed])
        return True

    async def fill(self) -> None:
        """Search a little for what is needed most, or rest if nothing is."""
        self._taken.clear()
        need = self._greatest_need(await self._stock())
        if need is None:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_REST_SECONDS):
                    await self._taken.wait()
            return
        variant, wanted = need
        for grade, seeds in (await self._worker.run(find_deals, variant, wanted)).items():
            await self._add(variant, grade, seeds)
            self._missed_at.pop((variant, grade), None)

    async def _take(self, variant: str, grade: GradeChoice) -> str | None:
        if grade == "any":
            return new_seed()
        seed = await self._store.take(deal_kind(variant, grade))
        if seed is None:
            self._missed_at[variant, grade] = time.monotonic()
        else:
            self._dealt[variant, grade] += 1
        self._taken.set()
        return seed

    async def _add(self, variant: str, grade: Grade, seeds: list[str]) -> None:
        await self._store.add(deal_kind(variant, grade), seeds, self._capacity(variant))

    def _most(self, variant: str) -> int:
        """Longer games are dealt less often, and cost more to find."""
        return -(-self._runtime.config.pool_size // VARIANTS[variant].decks)

    def _target(self, variant: str, grade: Grade) -> int:
        return min(_RESERVE + self._dealt[variant, grade], self._most(variant))

    def _capacity(self, variant: str) -> int:
        """Even a pool that keeps nothing ready must hold the seed that someone is waiting for."""
        return max(self._most(variant), 1)

    async def _stock(self) -> dict[tuple[str, Grade], int]:
        stock = dict(zip(_KINDS, await self._store.sizes([deal_kind(*kind) for kind in _KINDS]), strict=True))
        for kind, size in stock.items():
            self._runtime.metrics.deal_pool.labels(*kind).set(size)
        return stock

    def _greatest_need(self, stock: dict[tuple[str, Grade], int]) -> tuple[str, dict[Grade, int]] | None:
        """A game, and how many seeds of each grade to find for it. Whoever is waiting comes first."""
        lately = time.monotonic() - 5 * RETRY_SECONDS
        for variant, grade in _KINDS:
            if self._missed_at.get((variant, grade), lately) > lately and not stock[variant, grade]:
                return variant, {grade: max(self._target(variant, grade), 1)}
        short = [kind for kind in _KINDS if stock[kind] < self._target(*kind)]
        if not short:
            return None
        variant, _ = min(short, key=stock.__getitem__)
        return variant, {grade: self._target(variant, grade) - stock[variant, grade] for grade in GRADES}
