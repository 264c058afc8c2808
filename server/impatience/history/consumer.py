"""Writes each finished race into its players' histories."""

from impatience.history.store import HistoryStore
from impatience.players.store import unless_deleted
from impatience.protocol.documents import RaceResult
from impatience.races.model import RaceFinished
from impatience.runtime.steps import staggered

_RECORDED_AT_ONCE = 8


class HistoryConsumer:
    name = "history"
    prompt = True

    def __init__(self, history: HistoryStore) -> None:
        self._history = history

    async def consume(self, finished: RaceFinished) -> None:
        await staggered(lambda each: self._record(*each), finished.results.items(), _RECORDED_AT_ONCE)

    async def _record(self, player: str, result: RaceResult) -> None:
        with unless_deleted():
            await self._history.record(player, result)
