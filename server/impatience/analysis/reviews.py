"""Reviews of finished runs. They wait their turn for a worker process, so they cannot slow a race."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field

from impatience.engine.results import best_attempt
from impatience.gateway.session import Session
from impatience.protocol import replies
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.races.model import run_of
from impatience.races.records import Records
from impatience.runtime.runtime import Runtime
from impatience.runtime.turns import Turns
from impatience.solver.review import review

_REVIEWS_KEPT = 256


@dataclass(slots=True)
class _Search:
    """One review in the making, which all who ask for it share."""

    race: str
    player: str
    task: asyncio.Task[replies.Review | RefusedError] = field(init=False)
    askers: list[Session] = field(default_factory=list)
    ahead: int = 0
    has_begun: bool = False

    def on_moved(self, ahead: int) -> None:
        self.ahead = ahead
        for session in self.askers:
            self.tell_place(session)

    def tell_place(self, session: Session) -> None:
        session.send(replies.ReviewQueued(race=self.race, player=self.player, ahead=self.ahead))


class Reviews:
    def __init__(self, runtime: Runtime, records: Records) -> None:
        self._runtime, self._records = runtime, records
        self._worker = runtime.search_worker(niceness=10)
        self._turns = Turns(runtime.config.max_queued_reviews, Refusal.REVIEWS_BUSY)
        self._searches: dict[tuple[str, str], _Search] = {}
        self._made: OrderedDict[tuple[str, str], replies.Review] = OrderedDict()

    async def of(self, race: str, player: str, session: Session) -> replies.Review:
        """While the review waits, the session is told its place in the queue."""
        run_of((await self._records.open(race, session.address)).summary, player)
        if made := self._made.get((race, player)):
            return made
        search = self._searches.get((race, player))
        if search is None:
            search = self._searches[race, player] = _Search(race, player)
            search.task = self._runtime.tasks.spawn(self._make(search, session.address))
        elif search.ahead:
            search.tell_place(session)
        search.askers.append(session)
        try:
            outcome = await asyncio.shield(search.task)
        finally:
            search.askers.remove(session)
            # One that has begun cannot be stopped, so it runs on and is kept.
            if not search.askers and not search.has_begun:
                search.task.cancel()
                self._forget(search)
        if isinstance(outcome, RefusedError):
            raise outcome
        return outcome

    async def _make(self, search: _Search, address: str) -> replies.Review | RefusedError:
        try:
            async with self._turns.take(address, search.on_moved):
                search.has_begun = True
                made = await self._review(search.race, search.player, address)
        except RefusedError as refusal:
            return refusal  # Raised from a task, it would be logged as a failure.
        finally:
            self._forget(search)
        self._made[search.race, search.player] = made
        if len(self._made) > _REVIEWS_KEPT:
            self._made.popitem(last=False)
        return made

    async def _review(self, race: str, player: str, address: str) -> replies.Review:
        record = await self._records.open(race, address)
        summary, moves = record.summary, best_attempt([action for _, action in record.run(player).timeline])
        seconds = self._runtime.config.review_seconds
        found = await self._worker.run(review, summary.variant, summary.seed, moves, seconds)
        return replies.Review(
            race=race,
            player=player,
            moves=moves,
            winnable_until=found.winnable_until,
            line=None if found.line is None else [move.text for move in found.line],
            blunder=found.blunder.text if found.blunder else None,
            proved=found.proved,
        )

    def _forget(self, search: _Search) -> None:
        if self._searches.get((search.race, search.player)) is search:
            del self._searches[search.race, search.player]
