"""The documents of tournaments and clubs."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from impatience.protocol.documents import LeagueDetails, LeagueMember, Seconds, Settings
from impatience.protocol.terms import (
    Ending,
    EntrantStatus,
    IsProgram,
    PointSource,
    Role,
    TournamentPhase,
    WebhookFormat,
)


class TournamentSummary(BaseModel):
    code: str
    name: str
    variant: str
    phase: TournamentPhase
    ending: Ending | None
    starts_at: int | None = Field(description="When it did start, or else when it is to.")
    entrants: int
    weekly: bool


class TournamentStanding(BaseModel):
    place: int
    player: str
    name: str
    points: int
    home: int
    time_ms: int
    rounds: list[int | None] = Field(
        description="Their points in each round that is over, if they were in it."
    )
    final_place: int | None
    withdrawn: bool
    program: IsProgram = False


class RoundSummary(BaseModel):
    number: int
    final: bool
    over: bool
    starts_at: int
    time_called: bool
    races: list[str]


class ClubName(BaseModel):
    code: str
    name: str


class TournamentDetails(TournamentSummary):
    organiser: LeagueMember
    club: ClubName | None
    settings: Settings
    planned_rounds: int
    final: int | None
    interval: Seconds
    paused: bool
    next_round_at: int | None
    standings: list[TournamentStanding]
    rounds: list[RoundSummary]


class Part(BaseModel):
    """What one player has to do with a tournament."""

    status: EntrantStatus | None
    organises: bool
    room: str | None = Field(description="The code of their room in the round that is being played.")


class RoundResult(BaseModel):
    place: int
    player: str
    name: str
    points: int
    total: int = Field(description="With the points of the rounds before.")
    home: int
    time_ms: int
    status: Literal["playing", "won", "finished", "idle", "removed"]
    race: str


class RoundDetails(RoundSummary):
    """While it is not over, its results are as if it ended now."""

    racers: int
    results: list[RoundResult]
    watch_codes: list[str] = Field(description="While it is being played. The first is the leaders' room.")


class Season(BaseModel):
    """It is stored as it is sent."""

    id: str
    name: str
    first: date
    last: date
    zone: str
    counts: list[PointSource]


class SeasonStanding(BaseModel):
    place: int
    player: str
    name: str
    points: int
    races: int
    tournaments: int
    dailies: int
    played: int


class SeasonTable(BaseModel):
    season: Season
    standings: list[SeasonStanding]


class Club(LeagueDetails):
    approval: bool
    seasons: list[Season]
    tournaments: list[TournamentSummary]


class WebhookStatus(BaseModel):
    origin: str
    format: WebhookFormat
    sent_at: int | None
    failure: str | None = Field(
        description="Of the latest try: an HTTP status, `unreachable` or `not_allowed`."
    )


class ClubPart(BaseModel):
    """What one player has to do with a club. The lists are for moderators, and the webhook for owners."""

    role: Role | None
    applied: bool
    removed: bool
    applicants: list[LeagueMember]
    banned: list[LeagueMember]
    webhook: WebhookStatus | None
