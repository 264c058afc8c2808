"""A player's recent races and best times, as parts of their record."""

from dataclasses import dataclass

from impatience.players.store import PlayerStore, record_script
from impatience.protocol.documents import RaceResult
from impatience.races.model import is_ranked_win
from impatience.runtime.steps import map_in_steps
from impatience.runtime.storage.database import Database

PARTS = ("recent", "best")
RECENT_SHOWN = 50
RECENT_STORED = 64
"""A few more than are shown, so that a new race pushes out none that progress has yet to take in."""

_RECORD = record_script(__file__, "record")


@dataclass(frozen=True, slots=True)
class History:
    recent: list[RaceResult]
    """Newest first."""
    best: list[RaceResult]
    """The fastest win of each game and kind of race."""


class HistoryStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database, self._players = database, players

    async def record(self, player: str, result: RaceResult) -> None:
        category = f"{result.variant} {result.kind}" if is_ranked_win(result) else ""
        await self._players.change(
            _RECORD, player, PARTS, result.model_dump_json(), result.started_at, RECENT_STORED, category
        )

    async def read(self, player: str) -> History:
        stored = await self._stored(player)
        return History(stored.recent[:RECENT_SHOWN], stored.best)

    async def everything(self, player: str) -> list[RaceResult]:
        """Each race once, oldest first."""
        stored = await self._stored(player)
        by_race = {result.race: result for result in (*stored.recent, *stored.best)}
        return sorted(by_race.values(), key=lambda result: result.started_at)

    async def _stored(self, player: str) -> History:
        recent_key, best_key = (self._players.key(player, part) for part in PARTS)
        recent, best = await self._database.pipeline(
            lambda steps: steps.zrange(recent_key, 0, -1).hvals(best_key)
        )
        return History(
            recent=await map_in_steps(RaceResult.model_validate_json, reversed(recent)),
            best=await map_in_steps(RaceResult.model_validate_json, sorted(best)),
        )
