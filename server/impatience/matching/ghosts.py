"""The runs that can be offered as ghosts, and the deals that each player has met.

Only runs whose races are public anyway are kept: those of rated races, and of dailies.
"""

from dataclasses import dataclass

from impatience.daily.model.calendar import daily_on
from impatience.players.store import PlayerStore, record_script, unless_deleted
from impatience.races.model import RaceFinished
from impatience.ratings.store import RatingStore
from impatience.runtime.storage.database import Database

DEALS_MET = "deals"
GHOSTS_KEPT = 1000
"""The latest, for each game."""

_MEET = record_script(__file__, "meet")


@dataclass(frozen=True, slots=True)
class GhostRun:
    race: str
    seat: int
    """The run's index in the race's record, which stands for its player."""
    deal: str
    rating: int


class GhostStore:
    name = "ghosts"
    prompt = False

    def __init__(self, database: Database, players: PlayerStore, ratings: RatingStore, race_ttl: int) -> None:
        self._database, self._players, self._ratings, self._race_ttl = database, players, ratings, race_ttl

    async def consume(self, finished: RaceFinished) -> None:
        if not (finished.deal and finished.results):
            return
        now, any_result = self._database.clock.now(), next(iter(finished.results.values()))
        variant, day = any_result.variant, any_result.daily
        public_at = daily_on(day, variant).public_at if day else now
        for player in finished.results:
            with unless_deleted():
                await self._players.change(
                    _MEET, player, [DEALS_MET], finished.deal, public_at, self._oldest()
                )

        racers = [player for player, result in finished.contenders().items() if result.home]
        if racers and (finished.rated_places or day):
            seats, key = list(finished.results), self._key(variant)
            runs = {
                f"{finished.race} {seats.index(player)} {finished.deal} {skill.rating}": public_at
                for player, skill in (await self._ratings.skills(racers, variant)).items()
            }
            await self._database.pipeline(
                lambda steps: (
                    steps.zadd(key, runs)
                    .zremrangebyrank(key, 0, -GHOSTS_KEPT - 1)
                    .expire(key, self._race_ttl)
                )
            )

    async def public_runs(self, variant: str) -> list[GhostRun]:
        """The latest first."""
        now = self._database.clock.now()
        lines = await self._database.command("ZREVRANGEBYSCORE", self._key(variant), now, self._oldest())
        return [
            GhostRun(race, int(seat), deal, int(rating)) for race, seat, deal, rating in map(str.split, lines)
        ]

    async def deals_met(self, player: str, deals: list[str]) -> set[str]:
        key = self._players.key(player, DEALS_MET)
        times = await self._database.command("ZMSCORE", key, *deals) if deals else []
        return {deal for deal, at in zip(deals, times, strict=True) if at}

    def _oldest(self) -> int:
        """A race from before this has no record now."""
        return self._database.clock.now() - 1000 * self._race_ttl

    def _key(self, variant: str) -> str:
        return self._database.keys.name(f"ghosts:{variant}")
