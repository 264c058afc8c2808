"""Reviews of finished runs. They wait in a bounded queue for a worker process, so they cannot slow a race."""

import asyncio
from collections import OrderedDict

from impatience.protocol import replies
from impatience.protocol.refusals import Refusal, require
from impatience.races.archive import RaceArchive
from impatience.races.model import run_of
from impatience.runtime.runtime import Runtime
from impatience.solver.review import Review, review

_REVIEWS_KEPT = 64


class Reviews:
    def __init__(self, runtime: Runtime, archive: RaceArchive) -> None:
        self._runtime, self._archive = runtime, archive
        self._worker = runtime.search_worker(niceness=10)
        self._searches: OrderedDict[tuple[str, str], asyncio.Task[Review]] = OrderedDict()
        """By race and player. All who ask for one review share its search, and then its result."""

    async def of(self, race: str, player: str) -> replies.Review:
        record = await self._archive.public_record(race)
        moves, config = run_of(record, player).moves, self._runtime.config
        search = self._searches.get((race, player))
        if search is None or (search.done() and search.exception()):
            waiting = sum(not other.done() for other in self._searches.values())
            require(waiting < config.max_queued_reviews, Refusal.REVIEWS_BUSY)
            job = self._worker.run(review, record.variant, record.seed, moves, config.review_seconds)
            search = self._searches[race, player] = self._runtime.tasks.spawn(job)
            while len(self._searches) > _REVIEWS_KEPT + config.max_queued_reviews:
                self._searches.popitem(last=False)
        found = await asyncio.shield(search)
        return replies.Review(
            race=race,
            player=player,
            winnable_until=found.winnable_until,
            line=None if found.line is None else [move.text for move in found.line],
            blunder=found.blunder.text if found.blunder else None,
            proved=found.proved,
        )
