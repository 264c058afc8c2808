"""What a member's results come to in a season.

A club keeps each member's results apart from any season, so that a season's dates can be set at any time.
"""

import zlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from impatience.protocol.competitions import Season
from impatience.protocol.terms import PointSource

Entry = str
"""`<source>:<when>:<value>`. A member's entries are stored as one text, parted by spaces."""


@dataclass(slots=True)
class Tally:
    points: Counter[PointSource] = field(default_factory=Counter)
    played: int = 0


def points_entry(source: PointSource, at: int, points: int) -> Entry:
    return f"{source[0]}:{at // 60_000}:{points}"


def daily_entry(variant: str, day: date, score: int | str) -> Entry:
    """Its points depend on who else plays, so they are worked out on reading. A lower score is better."""
    return f"d:{day}/{variant}:{score}"


def points_by_place(places: Mapping[str, int]) -> dict[str, int]:
    """One for each who is placed behind."""
    ranked = sorted(places.values())
    return {player: len(ranked) - bisect_right(ranked, place) for player, place in places.items()}


def tally(season: Season, compressed: Mapping[str, bytes]) -> dict[str, Tally]:
    table = Table(season)
    for player, entries in compressed.items():
        table.add(player, zlib.decompress(entries).decode())
    table.count_dailies()
    return dict(table.tallies)


class Table:
    def __init__(self, season: Season) -> None:
        self._season, zone = season, ZoneInfo(season.zone)
        days = season.first, season.last + timedelta(days=1)
        self._minutes = range(*(int(datetime.combine(day, time(), zone).timestamp()) // 60 for day in days))
        self._sources = {source[0]: source for source in season.counts}
        self._dailies: dict[str, dict[str, int]] = defaultdict(dict)
        self.tallies: dict[str, Tally] = defaultdict(Tally)

    def add(self, player: str, entries: str) -> None:
        first, last = str(self._season.first), str(self._season.last)
        for entry in entries.split():
            letter, when, value = entry.split(":")
            source = self._sources.get(letter)
            if source == "dailies":
                if first <= when[: len(first)] <= last:
                    self._dailies[when][player] = int(value)
            elif source and int(when) in self._minutes:
                self._count(player, source, int(value))

    def count_dailies(self) -> None:
        """Call it once every member is added."""
        for scores in self._dailies.values():
            for player, points in points_by_place(scores).items():
                self._count(player, "dailies", points)

    def _count(self, player: str, source: PointSource, points: int) -> None:
        self.tallies[player].points[source] += points
        self.tallies[player].played += 1
