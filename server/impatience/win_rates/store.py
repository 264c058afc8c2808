"""The counts of people's runs: a hash for each month, whose fields are `<game> <grade> <play> <outcome>`.

They name no player, so deleting a player leaves them as they are.
"""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import chain

from impatience.races.model import RaceFinished
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script
from impatience.win_rates.model import Group, Outcome, WinRate, counted_runs

RACES_REMEMBERED = 100_000
"""A race is delivered again within seconds if any node is up, and none finishes while all are down."""

_COUNT = Script.beside(__file__, "count")
_NOT_WON = "-"
_DAY_MS = 86_400_000


class WinRateStore:
    """It is its own consumer of finished races."""

    name = "win_rates"
    prompt = False

    def __init__(self, database: Database, ttl: int) -> None:
        self._database, self._ttl = database, ttl

    async def consume(self, finished: RaceFinished) -> None:
        counts = [
            (" ".join([*group, _NOT_WON if outcome is None else str(outcome)]), str(count))
            for (group, outcome), count in counted_runs(finished).items()
        ]
        if counts:
            now = self._database.clock.now()
            keys = [self._key("counted"), self._key(_month_at(now))]
            await self._database.script(
                _COUNT, keys, finished.race, now, RACES_REMEMBERED, self._ttl, *chain.from_iterable(counts)
            )

    async def read(self, since: str = "") -> list[WinRate]:
        """Over the months that are kept, from `since` on, which is written as 2027-01."""
        now = self._database.clock.now()
        days = range(now, max(now - self._ttl * 1000, 0) - _DAY_MS, -_DAY_MS)
        months = {month for month in map(_month_at, days) if month >= since}
        outcomes: defaultdict[Group, Counter[Outcome]] = defaultdict(Counter)
        for counts in await self._database.pipeline(
            lambda steps: [steps.hgetall(self._key(month)) for month in months]
        ):
            for field, count in counts.items():
                *group, outcome = field.split()
                outcomes[Group(*group)][None if outcome == _NOT_WON else int(outcome)] += int(count)
        return [WinRate.of(group, counts) for group, counts in outcomes.items()]

    def _key(self, part: str) -> str:
        return self._database.keys.name("win-rates", part)


def _month_at(now: int) -> str:
    return f"{datetime.fromtimestamp(now / 1000, UTC):%Y-%m}"
