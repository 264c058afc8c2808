"""The words that messages and models have in common."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from impatience.solver.levels import Grade

RequestId = str | int | float

Phase = Literal["lobby", "countdown", "running", "finished"]
DealState = Literal["finding", "proved", "random", "known"]
RunStatus = Literal["playing", "won", "lost", "finished"]
RaceKind = Literal["daily", "race", "solo", "known"]
RoomKind = Literal["friends", "solo", "ghost", "daily", "match", "round"]
Undo = Literal["free", "safe", "none"]
Spectators = Literal["live", "fair", "off"]
GradeChoice = Grade | Literal["any"]
GradeGroup = Grade | Literal["any", "known", "unknown"]
"""What progress is counted by. The grade of a race whose record expired before it was counted is unknown."""
GRADE_GROUPS: list[GradeGroup] = [group for words in get_args(GradeGroup) for group in get_args(words)]
ProgressTable = Literal["races", "rating", "grades", "rivals"]
LeftReason = Literal["left", "removed", "expired", "not_watchable", "racing", "called_off"]
Role = Literal["owner", "moderator", "member"]
PointSource = Literal["races", "tournaments", "dailies"]
WebhookFormat = Literal["discord", "slack", "json"]
TournamentPhase = Literal["open", "running", "finished"]
Ending = Literal["played", "cancelled", "too_few"]
EntrantStatus = Literal["in", "withdrawn", "removed"]
TokenFate = Literal["deleted", "signed_out", "unknown"]
IsProgram = Annotated[bool, Field(exclude_if=lambda is_program: not is_program)]
"""Marks a player who has said `bot: true`. It is written only if true. The server's own bots have a `bot`."""


@dataclass(frozen=True, slots=True)
class Ghost:
    """A run in a finished race, which a solo player races against."""

    race: str
    player: str


@dataclass(frozen=True, slots=True)
class Patron:
    """The club or the tournament that a room belongs to."""

    kind: Literal["club", "tournament"]
    code: str


@dataclass(frozen=True, slots=True)
class PracticeOrigin:
    """The run that a practice game takes its position from, and how many moves from the deal that is."""

    race: str
    player: str
    moves: int


@dataclass(frozen=True, slots=True)
class Achievement:
    """The most cards that a racer ever had home, and when they first had them."""

    home: int
    time_ms: int


@dataclass(frozen=True, slots=True)
class GradeStep:
    """The grade that a room is offered for its next race."""

    direction: Literal["up", "down"]
    grade: Grade


@dataclass(frozen=True, slots=True)
class Streak:
    """Days in a row on which a player played a daily."""

    current: int
    best: int


def any_case(value: object) -> object:
    """For a validator of fixed words, so that letter case and stray spaces do not matter."""
    return value.strip().lower() if isinstance(value, str) else value
