"""Enters each finished attempt on its leaderboards, and takes a deleted player's entries off."""

from datetime import date

from impatience.daily.model.scores import Result
from impatience.daily.store.attempts import DAYS_PLAYED, AttemptStore
from impatience.daily.store.leaderboards import LeaderboardStore
from impatience.engine import VARIANTS
from impatience.players.store import PlayerStore, unless_deleted
from impatience.protocol.documents import RaceResult
from impatience.races.model import RaceFinished


class DailyEntries:
    name = "daily"
    prompt = True
    references_part = DAYS_PLAYED

    def __init__(self, attempts: AttemptStore, leaderboards: LeaderboardStore, players: PlayerStore) -> None:
        self._attempts, self._leaderboards, self._players = attempts, leaderboards, players

    async def consume(self, finished: RaceFinished) -> None:
        for player, result in finished.results.items():
            if result.daily:
                await self._enter(player, result.daily, result)

    async def erase(self, player: str, references: list[str]) -> None:
        for variant in VARIANTS:
            await self._leaderboards.erase(variant, list(map(date.fromisoformat, references)), player)

    async def _enter(self, player: str, day: date, result: RaceResult) -> None:
        with unless_deleted():
            # The player's record comes first, as its days are how a deletion finds the entry.
            await self._attempts.record(player, day, result)
            if not result.left_off:
                score = Result(result.home, result.time_ms).score
                await self._leaderboards.enter(result.variant, day, player, result.race, score)
        # A deletion that came between those two writes has missed the entry. So has becoming a program.
        if not await self._players.exists(player) or await self._players.programs_among([player]):
            await self._leaderboards.erase(result.variant, [day], player)
