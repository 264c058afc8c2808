"""Reviews and hints. They wait in bounded queues for worker processes, so they cannot slow a race."""

import asyncio
from collections import OrderedDict

from impatience.protocol import replies
from impatience.protocol.refusals import RefusedError, require
from impatience.races.archive import public_record, run_of
from impatience.rooms.model.state import Room
from impatience.runtime.context import Context
from impatience.runtime.search_worker import Worker
from impatience.solver.hint import hint
from impatience.solver.review import Review, review
from impatience.solver.sight import Sight

_REVIEWS_KEPT = 64


class Coach:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._reviewer = Worker(niceness=10)
        self._reviews: OrderedDict[tuple[str, str], asyncio.Task[Review]] = OrderedDict()
        self._hints_waiting = 0

    async def review(self, race: str, player: str) -> replies.Review:
        record = await public_record(self._context, race)
        moves, key = run_of(record, player).moves, (race, player)
        task = self._reviews.get(key)
        if task is None or (task.done() and task.exception()):
            config = self._context.config
            if sum(not other.done() for other in self._reviews.values()) >= config.max_queued_reviews:
                raise RefusedError("rate_limited", "Too many reviews are waiting. Try again in a minute.")
            job = self._reviewer.run(review, record.variant, record.seed, moves, config.review_seconds)
            task = self._reviews[key] = self._context.tasks.spawn(job)
            while len(self._reviews) > _REVIEWS_KEPT + config.max_queued_reviews:
                self._reviews.popitem(last=False)
        found = await asyncio.shield(task)
        return replies.Review(
            race=race,
            player=player,
            winnable_until=found.winnable_until,
            line=None if found.line is None else [move.text for move in found.line],
            blunder=found.blunder.text if found.blunder else None,
            proved=found.proved,
        )

    async def hint(self, room: Room, player: str, race: str) -> replies.Hint:
        require(room.solo and not room.daily and not room.ghost, "Hints are for solo play only.")
        running = room.race.id == race and room.race.phase == "running"
        require(running and player in room.race.playing(), "There is no game in play.")
        if self._hints_waiting >= self._context.config.max_queued_hints:
            raise RefusedError("rate_limited", "Too many hints are waiting. Try again in a moment.")
        run = room.race.runs[player]
        seq = run.seq
        self._hints_waiting += 1
        try:
            move = await self._context.thinker.run(hint, Sight.of(run.game))
        finally:
            self._hints_waiting -= 1
        return replies.Hint(race=race, seq=seq, move=move.text if move else None)

    def close(self) -> None:
        self._reviewer.close()
