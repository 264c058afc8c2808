"""Each day's deal, and the leaderboards. A variant's keys share a hash tag, so one script changes several."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from impatience.daily.model.calendar import Month, Period, closes_at
from impatience.daily.model.scores import places_of
from impatience.engine import VARIANTS
from impatience.protocol.documents import DailyEntry
from impatience.runtime.steps import in_batches
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

_ENTER, _REMOVE, _ERASE, _READ, _AMONG = (
    Script.beside(__file__, f"leaderboard_{name}") for name in ("enter", "remove", "erase", "read", "among")
)

NEIGHBOURS = 2
"""How many entries are shown on each side of a player's own."""
_REMOVED = "removed"
_READ_AT_ONCE = 64


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    player: str
    score: int
    race: str | None


@dataclass(frozen=True, slots=True)
class Window:
    """What to read of a leaderboard: a page, and one player's surroundings."""

    offset: int = 0
    limit: int = 100
    player: str = ""

    @classmethod
    def of(cls, offset: int, limit: int, typed_player: str | None) -> "Window":
        return cls(offset, limit, (typed_player or "").strip().lower())


@dataclass(frozen=True, slots=True)
class Page:
    total: int
    rows: list[Row]
    around: list[Row]
    """The player's own row and its neighbours, or nothing if they have none."""
    below: list[int]
    """For each of the scores given as `marks`, the number of entries that are better."""
    removed: bool = False


def topic_of(variant: str) -> str:
    """Announced after any change to a leaderboard of this game."""
    return f"daily:{variant}"


class LeaderboardStore:
    def __init__(self, database: Database, ttl: int) -> None:
        self._database, self._ttl = database, ttl

    async def seed(self, variant: str, day: date) -> str | None:
        seed: str | None = await self._database.command("GET", self._key(variant, day, "seed"))
        return seed

    async def choose_seed(self, variant: str, day: date, seed: str) -> str:
        """The day's seed: this one, unless another was chosen first."""
        key, ttl = self._key(variant, day, "seed"), self._ms_left(day)
        first = await self._database.command("SET", key, seed, "NX", "GET", "PX", ttl, get=True)
        await self._database.announce(topic_of(variant))
        return str(first or seed)

    async def enter(self, variant: str, day: date, player: str, race: str, score: int) -> None:
        lifetimes = self._ms_left(day), self._ms_left(Month.of(day))
        await self._database.script(_ENTER, self._entry_keys(variant, day), player, race, score, *lifetimes)
        await self._database.announce(topic_of(variant))

    async def remove(self, variant: str, day: date, player: str) -> bool:
        """Take an entry off for good. False if there is none."""
        removed = await self._database.script(_REMOVE, self._entry_keys(variant, day), player, _REMOVED)
        await self._database.announce(topic_of(variant))
        return bool(removed)

    async def erase(self, variant: str, days: list[date], player: str) -> None:
        """Take a player off these days' leaderboards, and off their months' altogether."""
        periods: list[Period] = [*days, *{Month.of(day) for day in days}]
        if keys := [key for period in periods for key in self._leaderboard_keys(variant, period)]:
            await self._database.script(_ERASE, keys, player)
            await self._database.announce(topic_of(variant))

    async def entries_of(self, player: str, days: list[date]) -> list[DailyEntry]:
        """What a player entered on these days, in any game."""
        boards = [(day, variant) for day in days for variant in VARIANTS]

        async def read(some: list[tuple[date, str]]) -> list[DailyEntry]:
            races = await self._database.pipeline(
                lambda steps: [steps.hget(self._key(variant, day, "races"), player) for day, variant in some]
            )
            return [
                DailyEntry(date=day, variant=variant, removed=race == _REMOVED)
                for (day, variant), race in zip(some, races, strict=True)
                if race
            ]

        return await in_batches(read, boards, _READ_AT_ONCE)

    async def page(self, variant: str, period: Period, window: Window, marks: Sequence[int] = ()) -> Page:
        total, page, around, race, below = await self._database.script(
            _READ,
            self._leaderboard_keys(variant, period),
            window.offset,
            window.limit,
            window.player,
            NEIGHBOURS,
            *marks,
        )
        return Page(total, _rows(*page), _rows(*around), below, removed=race == _REMOVED)

    async def page_among(
        self, players: list[str], variant: str, period: Period, window: Window, marks: Sequence[int] = ()
    ) -> Page:
        """Like `page`, as if nobody but these few had played."""
        rows = _rows(
            0, 0, await self._database.script(_AMONG, self._leaderboard_keys(variant, period), *players)
        )
        scores = [row.score for row in rows]
        own = next((index for index, row in enumerate(rows) if row.player == window.player), None)
        return Page(
            total=len(rows),
            rows=rows[window.offset : window.offset + window.limit],
            around=[] if own is None else rows[max(own - NEIGHBOURS, 0) : own + NEIGHBOURS + 1],
            below=[bisect_left(scores, mark) for mark in marks],
        )

    def _key(self, variant: str, period: Period, *parts: str) -> str:
        return self._database.keys.name(f"daily:{variant}", str(period), *parts)

    def _leaderboard_keys(self, variant: str, period: Period) -> list[str]:
        return [self._key(variant, period), self._key(variant, period, "races")]

    def _entry_keys(self, variant: str, day: date) -> list[str]:
        return [*self._leaderboard_keys(variant, day), self._key(variant, Month.of(day))]

    def _ms_left(self, period: Period) -> int:
        return max(closes_at(period) + self._ttl * 1000 - self._database.clock.now(), 1)


def _rows(skipped: int, better: int, lines: list[str]) -> list[Row]:
    parts = (line.split(" ") for line in lines)
    found = sorted((int(float(score)), player, race) for player, score, race in parts)
    places = places_of([score for score, _, _ in found], better + 1, skipped)
    return [
        Row(place, player, score, race or None)
        for place, (score, player, race) in zip(places, found, strict=True)
    ]
