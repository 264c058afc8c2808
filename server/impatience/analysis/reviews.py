"""Reviews of finished runs. They wait their turn for a worker process, so they cannot slow a race."""

import asyncio
import contextlib
from collections import OrderedDict
from dataclasses import dataclass, field

from impatience.analysis.render import review_message
from impatience.analysis.store import ReviewStore
from impatience.engine.results import best_attempt
from impatience.gateway.session import Session
from impatience.protocol import replies
from impatience.protocol.documents import RunRecord
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.races.model import run_of
from impatience.races.records import Records
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime
from impatience.runtime.steps import rest
from impatience.runtime.turns import Turns
from impatience.solver.review import review

_REVIEWS_KEPT = 256


@dataclass(slots=True)
class _Search:
    """One review in the making, which all who ask for it share."""

    race: str
    player: str
    task: asyncio.Task[replies.Review | Exception] = field(init=False)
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
    def __init__(self, runtime: Runtime, records: Records, store: ReviewStore) -> None:
        self._runtime, self._records, self._store = runtime, records, store
        self._worker = runtime.search_worker(niceness=10)
        self._turns = Turns(runtime.config.max_queued_reviews, Refusal.REVIEWS_BUSY)
        self._searches: dict[tuple[str, str], _Search] = {}
        self._made: OrderedDict[tuple[str, str], replies.Review] = OrderedDict()

    async def of(self, race: str, player: str, session: Session) -> replies.Review:
        """While the review waits, the session is told its place in the queue."""
        run = run_of((await self._records.open(race, session.address)).summary, player)
        if made := self._made.get((race, player)):
            return made
        search = self._searches.get((race, player))
        if search is None:
            search = self._searches[race, player] = _Search(race, player)
            search.task = self._runtime.tasks.spawn(self._make(search, run, session.address))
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
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _make(self, search: _Search, run: RunRecord, address: str) -> replies.Review | Exception:
        try:
            made = await self._store.read(search.race, run) or await self._search(search, address)
        except (RefusedError, StoreError) as error:
            return error  # Raised from a task, it would be logged as a failure.
        finally:
            self._forget(search)
        self._made[search.race, search.player] = made
        if len(self._made) > _REVIEWS_KEPT:
            self._made.popitem(last=False)
        return made

    async def _search(self, search: _Search, address: str) -> replies.Review:
        async with self._turns.take(address, search.on_moved):
            search.has_begun = True
            record = await self._records.open(search.race, address)
            summary, run = record.summary, record.run(search.player)
            await rest()  # For a long run, the steps on either side each take milliseconds.
            moves = best_attempt([action for _, action in run.timeline])
            await rest()
            seconds = self._runtime.config.review_seconds
            head_start = summary.practice.moves if summary.practice else 0
            found = await self._worker.run(review, summary.variant, summary.seed, moves, seconds, head_start)
        made = review_message(search.race, search.player, moves, found)
        with contextlib.suppress(StoreError):  # Those who waited for it get it all the same.
            await self._store.save(run, made)
        return made

    def _forget(self, search: _Search) -> None:
        if self._searches.get((search.race, search.player)) is search:
            del self._searches[search.race, search.player]
