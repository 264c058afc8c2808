"""What the JSON routes return, and the parts that messages share with them."""

from datetime import date
from typing import Annotated, Self

from pydantic import BaseModel, Field, PlainSerializer

from impatience.engine import Card, Variant
from impatience.protocol.refusals import ErrorCode, RefusedError
from impatience.protocol.terms import (
    DealState,
    GradeChoice,
    GradeGroup,
    IsProgram,
    Phase,
    PracticeOrigin,
    RaceKind,
    Role,
    RunStatus,
    Spectators,
    Undo,
)
from impatience.solver.levels import Grade, Level

Seconds = Annotated[float, PlainSerializer(lambda s: int(s) if s == int(s) else s, return_type=int | float)]


class Failure(BaseModel):
    """Why a request was refused. `message` is English. `key` and `params` are for translating it."""

    code: ErrorCode
    message: str
    key: str
    params: dict[str, str | int]

    @classmethod
    def of(cls, refusal: RefusedError) -> Self:
        return cls(code=refusal.code, message=str(refusal), key=refusal.key, params=refusal.params)


class Variants(BaseModel):
    variants: list[Variant]


class RunRecord(BaseModel):
    player: str
    name: str
    bot: Level | None
    status: RunStatus
    place: int
    home: int
    time_ms: int
    ended_ms: int
    moves: list[str]
    timeline: list[tuple[int, str]]
    removed: bool = False
    cut_short: bool = False
    winner: bool | None = Field(default=None, description="Null in a record from before winners were stored.")
    program: IsProgram = False


class GhostRecord(BaseModel):
    race: str
    player: str
    home: int
    time_ms: int


class RaceRecord(BaseModel):
    race: str
    variant: str
    seed: str
    commitment: str
    deal: DealState
    grade: GradeChoice | None
    undo: Undo
    daily: str | None
    started_at: int
    duration_ms: int
    paused_ms: int = Field(
        default=0, description="How long a solo game was paused. No other time includes it."
    )
    tableau: list[list[Card]]
    stock: list[Card]
    players: list[RunRecord]
    ghost: GhostRecord | None = None
    practice: PracticeOrigin | None = None
    rated: bool = False
    rated_as: str | None = Field(
        default=None, description="The id under which a tournament's round is rated."
    )


class Settings(BaseModel):
    grade: GradeChoice
    seed: str | None
    undo: Undo
    time_limit: Seconds | None
    countdown: Seconds
    spectators: Spectators
    listed: bool
    locked: bool
    rated: bool


class Listing(BaseModel):
    code: str | None
    watch_code: str | None
    variant: str
    phase: Phase
    host: str
    players: int
    watchers: int
    host_is_program: IsProgram = False
    rated: bool = False


class Listings(BaseModel):
    rooms: list[Listing]


class Crowd(BaseModel):
    playing: int
    waiting: dict[str, int] = Field(description="For a match, by game.")


class RaceResult(BaseModel):
    """One player's part in one race. It is stored as it is sent."""

    race: str
    variant: str
    kind: RaceKind
    daily: date | None
    started_at: int
    status: RunStatus
    place: int
    racers: int
    home: int
    time_ms: int
    left_off: str | None
    # Written only if true: a node of 243c8f3 knows a result that is already in a history by its exact text.
    paused: bool = Field(default=False, exclude_if=lambda paused: not paused)
    program: IsProgram = False


class Attempt(BaseModel):
    date: date
    variant: str
    code: str
    result: RaceResult | None
    """None until the attempt has ended."""


class DailyEntry(BaseModel):
    """A daily result that went on a leaderboard."""

    date: date
    variant: str
    removed: bool
    """Whether the operator has taken it off."""


class LeagueSummary(BaseModel):
    code: str
    name: str
    size: int


class LeaderboardEntry(BaseModel):
    place: int
    player: str
    name: str
    home: int
    time_ms: int
    days: int
    race: str | None


class Standing(BaseModel):
    place: int
    percentile: int
    neighbours: list[LeaderboardEntry]


class HistogramBar(BaseModel):
    home: tuple[int, int]
    time_ms: tuple[int, int] | None
    count: int


class Leaderboard(BaseModel):
    variant: str
    date: str
    closes_at: int
    total: int
    offset: int
    entries: list[LeaderboardEntry]
    standing: Standing | None


class DayLeaderboard(Leaderboard):
    grade: Grade
    public_at: int
    commitment: str | None
    seed: str | None
    histogram: list[HistogramBar]
    removed: bool


class Credential(BaseModel):
    """A device, or a passkey with the device that made it. Whatever is not known is null."""

    id: str
    browser: str | None
    system: str | None
    added_at: int | None
    seen_at: int | None


class AccountDetails(BaseModel):
    device: str = Field(description="The id of the device that asked.")
    devices: list[Credential]
    passkeys: list[Credential]
    recovery_code_at: int | None


class LeagueMember(BaseModel):
    player: str
    name: str
    role: Annotated[Role, Field(exclude_if=lambda role: role == "member")] = "member"
    program: IsProgram = False


class LeagueDetails(BaseModel):
    code: str
    name: str
    owner: str
    members: list[LeagueMember]


class Rating(BaseModel):
    rating: int
    races: int
    provisional: bool


class RatingChange(Rating):
    """What one race did to one player, who had the rating `before`. It is stored as it is sent."""

    race: str
    at: int
    place: int
    racers: int
    before: int


class PublicPlayer(BaseModel):
    player: str
    name: str
    ratings: dict[str, Rating]
    program: IsProgram = False


class RatingHistory(BaseModel):
    player: str
    variant: str
    changes: list[RatingChange]


class RaceRatings(BaseModel):
    race: str
    changes: dict[str, RatingChange]


class LadderEntry(Rating):
    place: int | None = Field(description="Null while the rating is provisional.")
    player: str
    name: str


class Ladder(BaseModel):
    variant: str
    total: int
    offset: int
    entries: list[LadderEntry]
    standing: LadderEntry | None


class GradeFigures(BaseModel):
    grade: GradeGroup
    played: int
    won: int
    median_ms: int | None = Field(description="Of the wins.")


class Rival(BaseModel):
    player: str
    name: str
    wins: int = Field(description="The races in which the asker was placed ahead of this player.")
    losses: int
    draws: int
    last_met: int
