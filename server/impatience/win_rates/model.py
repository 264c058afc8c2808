"""Which runs count, and what their counts add up to."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from typing import Literal, NamedTuple, Self

from impatience.races.model import RaceFinished

Play = Literal["race", "daily", "aided"]
"""`aided` goes by what the room allows. Going by what a player used would move the losers out of `race`."""
PLAYS: tuple[Play, ...] = ("race", "daily", "aided")

_Z_95 = 1.96


class Group(NamedTuple):
    variant: str
    grade: str
    play: str


Outcome = int | None
"""The seconds that a win took, or None for a run that was not won."""


def counted_runs(finished: RaceFinished) -> Counter[tuple[Group, Outcome]]:
    """The runs of people who made a move on a secret deal, never paused, and were not removed."""
    if finished.grade is None:
        return Counter()
    return Counter(
        (
            Group(result.variant, finished.grade, _play(finished, result.kind)),
            _rounded_seconds(result.time_ms) if result.status == "won" else None,
        )
        for player, result in finished.contenders().items()
        if player not in finished.removed and not result.paused
    )


@dataclass(frozen=True, slots=True)
class WinRate:
    variant: str
    grade: str
    play: str
    runs: int
    wins: int
    share: float
    share_range: tuple[float, float]
    median_seconds: int | None
    """Of the wins."""

    @classmethod
    def of(cls, group: Group, outcomes: Counter[Outcome]) -> Self:
        times = sorted((seconds, count) for seconds, count in outcomes.items() if seconds is not None)
        runs, wins = outcomes.total(), outcomes.total() - outcomes[None]
        middle = bisect_left(list(accumulate(count for _, count in times)), wins / 2)
        median = times[middle][0] if times else None
        return cls(*group, runs, wins, wins / runs, wilson_interval(wins, runs), median)


def _play(finished: RaceFinished, kind: str) -> Play:
    if finished.aided:
        return "aided"
    return "daily" if kind == "daily" else "race"


def _rounded_seconds(ms: int) -> int:
    """To three figures, so that there are few different times to keep."""
    return round(float(f"{ms / 1000:.3g}"))


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """The 95% range of a share."""
    centre = (wins + _Z_95**2 / 2) / (runs + _Z_95**2)
    margin = _Z_95 * sqrt(wins * (runs - wins) / runs + _Z_95**2 / 4) / (runs + _Z_95**2)
    return max(centre - margin, 0), min(centre + margin, 1)
