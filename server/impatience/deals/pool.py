"""Secret seeds for rooms, and the search that keeps proved ones in stock."""

import asyncio
import contextlib
import time

from impatience.deals.search import find_deals, new_seed
from impatience.deals.store import DealStore
from impatience.engine import VARIANTS
from impatience.rooms.model.options import GradeChoice, deal_kind
from impatience.runtime.metrics import Metrics
from impatience.runtime.search_worker import Worker
from impatience.solver.levels import GRADES, Grade

RETRY_SECONDS = 0.2
"""How often someone who found the pool empty asks again."""

_REST_SECONDS = 5
_KINDS = [(variant, grade) for variant in VARIANTS for grade in GRADES]


class DealPool:
    def __init__(self, store: DealStore, size: int, metrics: Metrics) -> None:
        self._store, self._size, self._metrics = store, size, metrics
        self._worker = Worker(niceness=10)
        self._missed: dict[tuple[str, Grade], float] = {}
        self._taken = asyncio.Event()

    async def take(self, variant: str, grade: GradeChoice) -> str | None:
        """A seed that nobody else gets, or None if one is still being found."""
        if grade == "any":
            return new_seed()
        seed = await self._store.take(deal_kind(variant, grade))
        if seed is None:
            self._missed[variant, grade] = time.monotonic()
        self._taken.set()
        return seed

    async def put_back(self, variant: str, grade: GradeChoice, seed: str) -> None:
        """Return a seed that was never stored or shown."""
        if grade != "any":
            await self._store.add(deal_kind(variant, grade), [seed], max(self._capacity(variant), 1))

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
            await self._store.add(deal_kind(variant, grade), seeds, max(self._capacity(variant), 1))
            self._missed.pop((variant, grade), None)

    def close(self) -> None:
        self._worker.close()

    def _capacity(self, variant: str) -> int:
        # Longer games are dealt less often, and cost far more to find.
        return -(-self._size // VARIANTS[variant].decks)

    async def _stock(self) -> dict[tuple[str, Grade], int]:
        stock = dict(zip(_KINDS, await self._store.sizes([deal_kind(*kind) for kind in _KINDS]), strict=True))
        for kind, size in stock.items():
            self._metrics.deal_pool.labels(*kind).set(size)
        return stock

    def _greatest_need(self, stock: dict[tuple[str, Grade], int]) -> tuple[str, dict[Grade, int]] | None:
        lately = time.monotonic() - 5 * RETRY_SECONDS
        for variant, grade in _KINDS:
            if self._missed.get((variant, grade), lately) > lately and not stock[variant, grade]:
                return variant, {grade: max(self._capacity(variant), 1)}
        short = [
            (variant, grade) for variant, grade in _KINDS if stock[variant, grade] < self._capacity(variant)
        ]
        if not short:
            return None
        variant, _ = min(short, key=stock.__getitem__)
        return variant, {grade: self._capacity(variant) - stock[variant, grade] for grade in GRADES}
