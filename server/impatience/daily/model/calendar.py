"""The daily challenge's calendar, which runs on UTC, and streaks."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from impatience.engine import VARIANTS
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import Streak
from impatience.races.model import DailyDeal
from impatience.solver.levels import Grade

ONE_DAY = timedelta(days=1)

_DAY_MS = 86_400_000
_EPOCH = date(1970, 1, 1)
_GRADES_FROM_MONDAY: tuple[Grade, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


@dataclass(frozen=True, slots=True)
class Month:
    year: int
    month: int

    @classmethod
    def of(cls, day: date) -> "Month":
        return cls(day.year, day.month)

    def __str__(self) -> str:
        return f"{self.year:04}-{self.month:02}"


Period = date | Month
"""What a leaderboard covers."""


def day_at(now: int) -> date:
    return _EPOCH + timedelta(days=now // _DAY_MS)


def opens_at(period: Period) -> int:
    first = date(period.year, period.month, 1) if isinstance(period, Month) else period
    return (first - _EPOCH).days * _DAY_MS


def closes_at(period: Period) -> int:
    if isinstance(period, Month):
        return opens_at(Month(period.year + period.month // 12, period.month % 12 + 1))
    return opens_at(period) + _DAY_MS


def parse_period(text: str | None, now: int) -> Period:
    """The day or month that `text` names, which must have begun. Today, if there is no text."""
    if text is None:
        return day_at(now)
    found = re.fullmatch(r"(\d{4})-(\d\d?)(?:-(\d\d?))?", text.strip())
    try:
        day = date(*map(int, found.groups("1"))) if found else None
    except ValueError:
        day = None
    if not (found and day):
        raise RefusedError(Refusal.WRONG_PERIOD)
    require(opens_at(day) <= now, Refusal.DAY_NOT_BEGUN if found[3] else Refusal.MONTH_NOT_BEGUN)
    return day if found[3] else Month.of(day)


def grade_on(day: date) -> Grade:
    return _GRADES_FROM_MONDAY[day.weekday()]


def daily_on(day: date, variant: str) -> DailyDeal:
    """An attempt that begins at the last moment still gets its full time, in secret."""
    return DailyDeal(day.isoformat(), closes_at(day) + VARIANTS[variant].time_limit * 1000)


def streak_of(played: Collection[date], today: date) -> Streak:
    """Days played in a row. A streak lives until a whole day has passed without play."""
    lengths: dict[date, int] = {}
    for day in sorted(played):
        lengths[day] = lengths.get(day - ONE_DAY, 0) + 1
    return Streak(lengths.get(today) or lengths.get(today - ONE_DAY, 0), max(lengths.values(), default=0))
