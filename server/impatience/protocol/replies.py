"""What the server sends."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from impatience.engine import Card, Variant
from impatience.protocol import competitions, documents
from impatience.protocol.refusals import Obstacle
from impatience.protocol.terms import (
    DealState,
    Ghost,
    GradeStep,
    IsProgram,
    LeftReason,
    Patron,
    Phase,
    PracticeOrigin,
    RequestId,
    RoomKind,
    RunStatus,
    Streak,
    TokenFate,
)
from impatience.solver.levels import Level

PlayerStatus = Literal["waiting", "ready"] | RunStatus

_ONLY_IF_SET = Field(default=None, exclude_if=lambda value: value is None)


class Reply(BaseModel):
    type: str
    reply_to: RequestId | None = _ONLY_IF_SET
    """Left unset here: `frames.frame` adds it, so that one serialisation can answer many requests."""


class Done(Reply):
    """For a request that has an `id`, and no other answer."""

    type: Literal["done"] = "done"


class Welcome(Reply):
    type: Literal["welcome"] = "welcome"
    player: str
    name: str
    token: str = Field(repr=False)
    now: int
    variants: list[Variant]
    origin: str | None
    token_was: TokenFate | None = _ONLY_IF_SET
    named: bool = Field(description="Whether the player chose their name.")
    unknown_cookie: str | None = Field(default=None, exclude_if=lambda value: value is None, repr=False)
    program: IsProgram = False


class Pong(Reply):
    type: Literal["pong"] = "pong"
    now: int


class Renamed(Reply):
    type: Literal["renamed"] = "renamed"
    name: str


class Forgotten(Reply):
    type: Literal["forgotten"] = "forgotten"


class Identified(Reply):
    type: Literal["identified"] = "identified"
    player: str
    name: str


class Account(Reply, documents.AccountDetails):
    type: Literal["account"] = "account"


class DeviceLink(Reply):
    type: Literal["device_link"] = "device_link"
    link: str = Field(repr=False)
    seconds: int


class RecoveryCode(Reply):
    type: Literal["recovery_code"] = "recovery_code"
    code: str = Field(repr=False)


class PasskeyOptions(Reply):
    type: Literal["passkey_options"] = "passkey_options"
    options: dict[str, Any]


class SignedIn(Reply):
    type: Literal["signed_in"] = "signed_in"
    player: str
    name: str
    token: str | None = Field(repr=False)


class SignedOut(Reply):
    type: Literal["signed_out"] = "signed_out"


class Qr(Reply):
    type: Literal["qr"] = "qr"
    svg: str = Field(repr=False)


class Profile(Reply):
    type: Literal["profile"] = "profile"
    today: date
    attempts: list[documents.Attempt]
    streak: Streak
    played: list[date]
    won: list[date]
    best: list[documents.RaceResult]
    recent: list[documents.RaceResult]
    leagues: list[documents.LeagueSummary]
    tournaments: list[competitions.TournamentSummary]
    ratings: dict[str, documents.Rating]
    secured: bool
    entries: list[documents.DailyEntry] | None = None
    """Only if they were asked for."""


class Statistics(Reply):
    type: Literal["statistics"] = "statistics"
    variant: str
    grades: list[documents.GradeFigures]
    rivals: list[documents.Rival]
    total_rivals: int


class Csv(Reply):
    type: Literal["csv"] = "csv"
    text: str = Field(repr=False)
    next: int | None = Field(description="The `offset` of the text that follows, if any does.")


class League(Reply, documents.LeagueDetails):
    type: Literal["league"] = "league"
    applied: bool = Field(default=False, exclude_if=lambda applied: not applied)


class LeftLeague(Reply):
    type: Literal["left_league"] = "left_league"
    code: str
    player: str


class LeaderboardUpdate(Reply):
    type: Literal["leaderboard"] = "leaderboard"
    follows: RequestId
    leaderboard: documents.DayLeaderboard | documents.Leaderboard


class LeagueUpdate(Reply):
    type: Literal["league_update"] = "league_update"
    follows: RequestId
    league: documents.LeagueDetails
    removed: bool


class ClubUpdate(Reply):
    type: Literal["club"] = "club"
    follows: RequestId
    club: competitions.Club
    you: competitions.ClubPart


class SeasonSaved(Reply, competitions.Season):
    type: Literal["season"] = "season"


class SeasonUpdate(Reply, competitions.SeasonTable):
    type: Literal["season_table"] = "season_table"
    follows: RequestId


class Tournament(Reply, competitions.TournamentDetails):
    type: Literal["tournament"] = "tournament"
    follows: RequestId | None = _ONLY_IF_SET
    you: competitions.Part


class RoundUpdate(Reply, competitions.RoundDetails):
    type: Literal["round"] = "round"
    follows: RequestId
    own: competitions.RoundResult | None


class RoomsUpdate(Reply, documents.Listings):
    type: Literal["rooms"] = "rooms"
    follows: RequestId


class CrowdUpdate(Reply, documents.Crowd):
    type: Literal["crowd"] = "crowd"
    follows: RequestId


class Queued(Reply):
    type: Literal["queued"] = "queued"
    variant: str
    queued_at: int
    rating: documents.Rating


class Unqueued(Reply):
    type: Literal["unqueued"] = "unqueued"
    reason: Literal["elsewhere", "entered"] | None = _ONLY_IF_SET


class OfferedGhost(BaseModel):
    race: str
    player: str
    name: str
    rating: int


class Offer(Reply):
    """Unrated races that are to be had at once."""

    type: Literal["offer"] = "offer"
    variant: str
    ghost: OfferedGhost | None
    bot: Level


class Service(Reply):
    type: Literal["service"] = "service"
    available: bool


class Board(BaseModel):
    seq: int
    tableau: list[list[Card]]
    waste: list[Card]
    stock: int
    foundations: dict[str, list[int]]
    cells: list[Card | None] | None = _ONLY_IF_SET
    face_down: list[int] | None = _ONLY_IF_SET
    stock_cards: list[Card] | None = _ONLY_IF_SET
    undoable: int
    held: bool = Field(default=False, exclude_if=lambda held: not held)


class Player(BaseModel):
    player: str
    name: str
    status: PlayerStatus
    seq: int = 0
    home: int = 0
    best: int = 0
    stock: int
    rank: int | None = None
    place: int | None = None
    time_ms: int | None = None
    moves: int = 0
    wins: int
    connected: bool
    left: bool = False
    removed: bool = False
    winner: bool = False
    bot: Level | None
    program: IsProgram = False


class Waiting(BaseModel):
    player: str
    name: str
    connected: bool
    program: IsProgram = False


class GhostResult(BaseModel):
    home: int
    time_ms: int
    place: int | None


class PastResult(BaseModel):
    race: str
    round: int
    variant: str
    winners: list[str]
    programs: list[str] = Field(default=[], exclude_if=lambda names: not names)
    """Those of `winners` that are programs."""


class Chat(Reply):
    type: Literal["chat"] = "chat"
    id: str
    player: str
    name: str
    text: str
    at: int
    spectator: bool
    program: IsProgram = False


class ExportedRoom(BaseModel):
    code: str
    chat: list[Chat]


class Export(Reply):
    type: Literal["export"] = "export"
    player: str
    name: str
    program: bool
    account: documents.AccountDetails
    profile: Profile
    rooms: list[ExportedRoom]


class _RosterFields(Reply):
    race: str
    host: str
    """Empty in a room that has none."""
    former_host: str | None
    ends_at: int | None
    time_called: bool
    starting: bool
    watchers: int
    waiting: list[Waiting]
    players: list[Player]


class Roster(_RosterFields):
    type: Literal["roster"] = "roster"


class Room(_RosterFields):
    type: Literal["room"] = "room"
    code: str
    watch_code: str
    kind: RoomKind
    patron: Patron | None
    round: int
    rounds: int | None = _ONLY_IF_SET
    variant: str
    phase: Phase
    now: int
    starts_at: int | None
    paused_at: int | None
    paused_ms: int
    commitment: str | None
    seed: str | None
    deal: DealState
    settings: documents.Settings
    solo: bool
    daily: str | None
    left_off: str | None = _ONLY_IF_SET
    ghost: Ghost | None
    ghost_result: GhostResult | None
    practice: PracticeOrigin | None
    results: list[PastResult]
    step: GradeStep | None
    chat: list[Chat]
    curves: dict[str, list[tuple[int, int]]]
    board: Board | None = None
    boards: dict[str, Board] | None = _ONLY_IF_SET


class WatchedRoom(Room):
    board: None = Field(default=None, exclude=True)


class RoomAccess(Reply):
    type: Literal["room_access"] = "room_access"
    code: str | None
    seated: bool
    connected_at: int | None
    may_sit: bool
    may_wait: bool
    may_watch: bool
    may_moderate: bool


class Left(Reply):
    type: Literal["left"] = "left"
    code: str
    reason: LeftReason


class Exited(Reply):
    type: Literal["exited"] = "exited"


class Ack(Reply):
    type: Literal["ack"] = "ack"
    race: str
    seq: int
    card: Card | None = _ONLY_IF_SET
    cards: list[Card] | None = _ONLY_IF_SET


class Progress(Reply):
    type: Literal["progress"] = "progress"
    race: str
    player: str
    seq: int
    home: int
    best: int
    stock: int
    status: RunStatus


class Ranks(Reply):
    type: Literal["ranks"] = "ranks"
    race: str
    ranks: dict[str, int]


class BoardUpdate(Reply):
    type: Literal["board"] = "board"
    race: str
    player: str
    board: Board


class Hint(Reply):
    type: Literal["hint"] = "hint"
    race: str
    seq: int
    move: str | None


class Chance(BaseModel):
    """The chance of winning after so many moves, from 0 to 1, as estimated without seeing the stock."""

    moves: int
    chance: float


class Swing(BaseModel):
    """A change in the chance of winning, which began after `moves` moves."""

    moves: int
    before: float
    after: float


class Mistake(Swing):
    until: int = Field(
        description="The moves from index `moves` up to this one caused it, with the draw that ends them."
    )
    better: list[str] = Field(description="What to play in their place.")
    proved: bool = Field(description="With the real stock, the game could be won before and is lost after.")


class Review(Reply):
    type: Literal["review"] = "review"
    race: str
    player: str
    moves: list[str]
    winnable_until: int | None
    line: list[str] | None
    blunder: str | None
    proved: bool
    chances: list[Chance]
    mistakes: list[Mistake]
    luck: list[Swing]


class ReviewQueued(Reply):
    type: Literal["review_queued"] = "review_queued"
    race: str
    player: str
    ahead: int


class Error(Reply, documents.Failure):
    type: Literal["error"] = "error"
    re: str | None = _ONLY_IF_SET
    seq: int | None = _ONLY_IF_SET
    reason: Obstacle | None = _ONLY_IF_SET


AnyReply = Annotated[
    Welcome
    | Done
    | Pong
    | Renamed
    | Forgotten
    | Identified
    | Account
    | Export
    | DeviceLink
    | RecoveryCode
    | PasskeyOptions
    | SignedIn
    | SignedOut
    | Qr
    | Profile
    | Statistics
    | Csv
    | League
    | LeftLeague
    | LeaderboardUpdate
    | LeagueUpdate
    | ClubUpdate
    | SeasonSaved
    | SeasonUpdate
    | Tournament
    | RoundUpdate
    | RoomsUpdate
    | CrowdUpdate
    | Queued
    | Unqueued
    | Offer
    | Service
    | Room
    | Roster
    | RoomAccess
    | Left
    | Exited
    | Chat
    | Ack
    | Progress
    | Ranks
    | BoardUpdate
    | Hint
    | Review
    | ReviewQueued
    | Error,
    Field(discriminator="type"),
]
