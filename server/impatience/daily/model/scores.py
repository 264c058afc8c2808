"""Results as single numbers, for leaderboards.

A lower score is a better one: more cards home, then less time, then fewer days. Scores add up, so a month's
is the sum of its days'. Even that sum stays below 2**53, so it is exact in a float.
"""

from dataclasses import dataclass
from itertools import pairwise

from impatience.engine import Variant

_PER_MS = 2**5
_PER_CARD = 2**37
_BANDS = 10


@dataclass(frozen=True, slots=True)
class Result:
    home: int
    time_ms: int
    days: int = 1

    @property
    def score(self) -> int:
        return -self.home * _PER_CARD + self.time_ms * _PER_MS + self.days

    @classmethod
    def of(cls, score: int) -> "Result":
        cards, rest = divmod(score, _PER_CARD)
        return cls(-cards, *divmod(rest, _PER_MS))


@dataclass(frozen=True, slots=True)
class Band:
    """One bar of a histogram. It holds every score from `best` up to the next band's."""

    home: tuple[int, int]
    time_ms: tuple[int, int] | None

    @property
    def best(self) -> int:
        return Result(self.home[1], self.time_ms[0] if self.time_ms else 0).score


def bands(variant: Variant) -> list[Band]:
    """Best first: wins by their time, and then the rest by their cards home."""
    cards = variant.cards
    times = [variant.time_limit * 1000 * step // _BANDS for step in range(_BANDS + 1)]
    homes = [cards * step // _BANDS for step in range(_BANDS, -1, -1)]
    return [Band((cards, cards), span) for span in pairwise(times)] + [
        Band((low, high - 1), None) for high, low in pairwise(homes)
    ]


def places_of(scores: list[int], first_place: int = 1, skipped: int = 0) -> list[int]:
    """The places of sorted scores that come after `skipped` others. Equal scores share a place."""
    shared = dict.fromkeys(scores[:1], first_place)
    return [shared.setdefault(score, skipped + index + 1) for index, score in enumerate(scores)]


def percentile(place: int, total: int) -> int:
    """The share of all results that are no better than this place's, rounded down."""
    return 100 * (total - place + 1) // total
