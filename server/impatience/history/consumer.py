"""Writes each finished race into its players' histories."""

import asyncio

from impatience.history.store import HistoryStore
from impatience.players.store import unless_deleted
from impatience.protocol.documents import RaceResult
from impatience.races.model import RaceFinished


class HistoryConsumer:
    name = "history"
    prompt = True

    def __init__(self, history: HistoryStore) -> None:
        self._history = history

    async def consume(self, finished: RaceFinished) -> None:
        await asyncio.gather(*(self._record(player, result) for player, result in finished.results.items()))

    async def _record(self, player: str, result: RaceResult) -> None:
        with unless_deleted():
            await self._history.record(player, result)
