"""What a client sends."""

from datetime import date
from typing import Annotated, Any, Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from impatience.engine import get_variant
from impatience.protocol.refusals import Refusal, require
from impatience.protocol.terms import (
    GradeChoice,
    PointSource,
    ProgressTable,
    RequestId,
    Role,
    Spectators,
    Undo,
    WebhookFormat,
    any_case,
)
from impatience.protocol.text import tidy, tidy_name
from impatience.solver.levels import Level

MAX_CHAT = 200
LONGEST_PAGE = 100
LARGEST_OFFSET = 999_999_999


def _not_blank(why: Refusal) -> AfterValidator:
    def check(text: str) -> str:
        require(text, why)
        return text

    return AfterValidator(check)


def _known_zone(name: str) -> str:
    try:
        return ZoneInfo(name.strip()).key
    except (ZoneInfoNotFoundError, OSError, ValueError):
        raise ValueError("Name a time zone, such as Europe/Paris") from None


def _some_sources(named: list[PointSource]) -> list[PointSource]:
    if not named:
        raise ValueError("Name at least one of races, tournaments and dailies")
    return [source for source in get_args(PointSource) if source in named]


def _typed_seed(text: str) -> str | None:
    return text if text.strip() else None


_AnyCase = BeforeValidator(any_case)
VariantId = Annotated[str, AfterValidator(lambda text: get_variant(text).id)]
Id = Annotated[str, Field(max_length=64)]
Code = Annotated[str, Field(max_length=500)]
Seq = Annotated[int, Field(ge=1, le=2**31)]
Name = Annotated[str, AfterValidator(tidy_name)]
Title = Annotated[Name, _not_blank(Refusal.NAME_BLANK)]
HexId = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
Zone = Annotated[str, Field(max_length=64), AfterValidator(_known_zone)]
Day = Annotated[date, Field(strict=False, ge=date(2000, 1, 1), le=date(2999, 12, 31))]


class Request(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    type: str
    id: RequestId | None = Field(default=None, description="Comes back as `reply_to` in the answer.")


class Hello(Request):
    type: Literal["hello"]
    protocol: Literal[1]
    name: Name | None = None
    token: Annotated[str, Field(max_length=200)] | None = None
    recovery: Annotated[Code | None, Field(repr=False)] = None
    bot: bool = Field(default=False, description="Marks the player as a program, for good.")


class Ping(Request):
    type: Literal["ping"]


class Cancel(Request):
    type: Literal["cancel"]
    request: RequestId


class Rename(Request):
    type: Literal["rename"]
    name: Title


class Forget(Request):
    type: Literal["forget"]


class Identify(Request):
    type: Literal["identify"]
    token: Annotated[str, Field(max_length=200, repr=False)]


class AskAccount(Request):
    type: Literal["account"]


class AskExport(Request):
    type: Literal["export"]


class AskDeviceLink(Request):
    type: Literal["device_link"]


class AskRecoveryCode(Request):
    type: Literal["recovery_code"]


class AskPasskeyOptions(Request):
    type: Literal["passkey_options"]
    to: Literal["add", "sign_in"]


class AddPasskey(Request):
    type: Literal["add_passkey"]
    credential: dict[str, Any]


class RemovePasskey(Request):
    type: Literal["remove_passkey"]
    passkey: Annotated[str, Field(max_length=1400)]


class SignIn(Request):
    type: Literal["sign_in"]
    link: Annotated[Code | None, Field(repr=False)] = None
    recovery: Annotated[Code | None, Field(repr=False)] = None
    passkey: dict[str, Any] | None = None


class SignOut(Request):
    type: Literal["sign_out"]
    device: HexId


class SignOutOthers(Request):
    type: Literal["sign_out_others"]


class AskQr(Request):
    type: Literal["qr"]
    text: Annotated[str, Field(repr=False)]


class AskProfile(Request):
    type: Literal["profile"]
    entries: bool = False


class AskStatistics(Request):
    type: Literal["statistics"]
    variant: VariantId
    rival: Id | None = None


class AskCsv(Request):
    type: Literal["csv"]
    variant: VariantId
    table: Annotated[ProgressTable, _AnyCase]
    offset: Annotated[int, Field(ge=0, le=LARGEST_OFFSET)] = 0


class CreateLeague(Request):
    type: Literal["create_league"]
    name: Title


class JoinLeague(Request):
    type: Literal["join_league"]
    code: Code


class LeaveLeague(Request):
    type: Literal["leave_league"]
    code: Code
    player: HexId | None = None


class Follow(Request):
    """Asks for a document now and after each change. Its `id` names the stream of answers."""

    id: RequestId


class FollowLeaderboard(Follow):
    type: Literal["follow_leaderboard"]
    variant: Id
    period: Id | None = None
    league: Code | None = None
    offset: Annotated[int, Field(ge=0, le=LARGEST_OFFSET)] = 0
    limit: Annotated[int, Field(ge=0, le=LONGEST_PAGE)] = LONGEST_PAGE
    player: Id | None = None


class FollowLeague(Follow):
    type: Literal["follow_league"]
    code: Code


class FollowRooms(Follow):
    type: Literal["follow_rooms"]


class FollowCrowd(Follow):
    type: Literal["follow_crowd"]


class Queue(Request):
    type: Literal["queue"]
    variant: VariantId


class Unqueue(Request):
    type: Literal["unqueue"]


class _Settings(Request):
    grade: Annotated[GradeChoice, _AnyCase] | None = None
    seed: Annotated[str, Field(max_length=200), AfterValidator(_typed_seed)] | None = None
    undo: Annotated[Undo, _AnyCase] | None = None
    time_limit: Annotated[float, Field(ge=1, le=604_800)] | None = None
    countdown: Annotated[float, Field(ge=0, le=3600)] | None = None
    spectators: Annotated[Spectators, _AnyCase] | None = None
    listed: bool | None = None
    locked: bool | None = None
    rated: bool | None = None

    def changes(self) -> dict[str, Any]:
        """The settings that the message names. Null is a value for the seed and the time limit alone."""
        named = self.model_dump(
            exclude_unset=True, include={"variant", *_Settings.model_fields} - {"type", "id"}
        )
        return {
            key: value for key, value in named.items() if value is not None or key in ("seed", "time_limit")
        }


class GhostChoice(BaseModel):
    race: Id
    player: Id


class PracticeChoice(BaseModel):
    """A position: the run's best attempt, or its board after `seq` actions, cut to `moves`, then `line`."""

    race: Id
    player: Id
    seq: Annotated[int, Field(ge=0)] | None = None
    moves: Annotated[int, Field(ge=0)] | None = None
    line: Annotated[list[Annotated[str, Field(max_length=32)]], Field(fail_fast=True)] = []


class Create(_Settings):
    type: Literal["create"]
    variant: VariantId
    solo: bool | None = None
    ghost: GhostChoice | None = None
    practice: PracticeChoice | None = None


class Configure(_Settings):
    type: Literal["configure"]
    variant: VariantId | None = None


class Join(Request):
    type: Literal["join"]
    code: Code
    next: bool = False


class Watch(Request):
    type: Literal["watch"]
    code: Code


class Peek(Request):
    type: Literal["peek"]
    code: Code


class Daily(Request):
    type: Literal["daily"]
    variant: VariantId


class Sync(Request):
    type: Literal["sync"]


class Ready(Request):
    type: Literal["ready"]
    ready: bool = True


class Start(Request):
    type: Literal["start"]


class CancelStart(Request):
    type: Literal["cancel_start"]


class Leave(Request):
    type: Literal["leave"]
    code: Code | None = None
    at: int | None = Field(default=None, description="When the player asked, by the server's clock.")


class Exit(Request):
    type: Literal["exit"]


class AddBot(Request):
    type: Literal["add_bot"]
    level: Annotated[Level, _AnyCase]


class Remove(Request):
    type: Literal["remove"]
    player: Id


class Promote(Request):
    type: Literal["promote"]
    player: Id


class DeleteLine(Request):
    type: Literal["delete_line"]
    line: Id


class Say(Request):
    type: Literal["chat"]
    text: Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(tidy), _not_blank(Refusal.CHAT_BLANK)]
    line: Id | None = Field(
        default=None, description="The sender's own name for the line, so that it is said once."
    )


class _AboutRace(Request):
    race: Id


class Play(_AboutRace):
    type: Literal["move"]
    seq: Seq
    moves: Annotated[list[Annotated[str, Field(max_length=32)]], Field(min_length=1, fail_fast=True)]


class TakeBack(_AboutRace):
    type: Literal["undo", "restart"]
    seq: Seq


class Finish(_AboutRace):
    type: Literal["finish"]


class Pause(_AboutRace):
    type: Literal["pause", "resume"]


class CallTime(_AboutRace):
    type: Literal["call_time"]


class Rematch(_AboutRace):
    type: Literal["rematch"]
    same: bool = False


class AskHint(_AboutRace):
    type: Literal["hint"]


class AskReview(_AboutRace):
    type: Literal["review"]
    player: Id | None = None


class _AboutClub(Request):
    code: Code


class FollowClub(Follow):
    type: Literal["follow_club"]
    code: Code


class ConfigureClub(_AboutClub):
    type: Literal["configure_club"]
    name: Title | None = None
    approval: bool | None = None


class SetRole(_AboutClub):
    type: Literal["set_role"]
    player: HexId
    role: Annotated[Role, _AnyCase]


class Decide(_AboutClub):
    type: Literal["admit", "decline", "ban", "unban"]
    player: HexId


class EnterClubRoom(_AboutClub):
    type: Literal["club_room"]


class SetSeason(_AboutClub):
    type: Literal["set_season"]
    season: HexId | None = Field(default=None, description="The id of one to replace.")
    name: Title
    first: Day
    last: Day
    zone: Zone = "UTC"
    counts: Annotated[list[PointSource], Field(fail_fast=True), AfterValidator(_some_sources)] = list(
        get_args(PointSource)
    )


class DeleteSeason(_AboutClub):
    type: Literal["delete_season"]
    season: Id


class FollowSeason(Follow):
    type: Literal["follow_season"]
    code: Code
    season: Id


class SetWebhook(_AboutClub):
    type: Literal["set_webhook"]
    url: Annotated[str | None, Field(max_length=500, repr=False)]
    format: Annotated[WebhookFormat, _AnyCase] | None = None


class TestWebhook(_AboutClub):
    type: Literal["test_webhook"]


class CreateTournament(_Settings):
    type: Literal["create_tournament"]
    name: Title
    variant: VariantId
    rounds: Annotated[int, Field(ge=1, le=12)]
    final: Annotated[int, Field(ge=2, le=32)] | None = None
    starts_at: int | float | None = None
    interval: Annotated[float, Field(ge=0, le=86_400)] = 30
    club: Code | None = None
    weekly: bool = False
    zone: Zone = "UTC"


class _AboutTournament(Request):
    code: Code


class JoinTournament(_AboutTournament):
    type: Literal["join_tournament", "attend_tournament"]


class LeaveTournament(_AboutTournament):
    type: Literal["leave_tournament"]


class RunTournament(_AboutTournament):
    type: Literal[
        "start_tournament",
        "pause_tournament",
        "resume_tournament",
        "call_round",
        "cancel_tournament",
        "stop_repeating",
    ]


class RemoveEntrant(_AboutTournament):
    type: Literal["remove_entrant"]
    player: HexId


class FollowTournament(Follow):
    type: Literal["follow_tournament"]
    code: Code


class FollowRound(Follow):
    type: Literal["follow_round"]
    code: Code
    round: Annotated[int, Field(ge=1, le=13)]
    limit: Annotated[int, Field(ge=0, le=256)] = 32


AnyRequest = Annotated[
    Hello
    | Ping
    | Cancel
    | Rename
    | Forget
    | Identify
    | AskAccount
    | AskExport
    | AskDeviceLink
    | AskRecoveryCode
    | AskPasskeyOptions
    | AddPasskey
    | RemovePasskey
    | SignIn
    | SignOut
    | SignOutOthers
    | AskQr
    | AskProfile
    | AskStatistics
    | AskCsv
    | CreateLeague
    | JoinLeague
    | LeaveLeague
    | FollowLeaderboard
    | FollowLeague
    | FollowRooms
    | FollowCrowd
    | Queue
    | Unqueue
    | Create
    | Configure
    | Join
    | Watch
    | Peek
    | Daily
    | Sync
    | Ready
    | Start
    | CancelStart
    | Leave
    | Exit
    | AddBot
    | Remove
    | Promote
    | Say
    | DeleteLine
    | FollowClub
    | ConfigureClub
    | SetRole
    | Decide
    | EnterClubRoom
    | SetSeason
    | DeleteSeason
    | FollowSeason
    | SetWebhook
    | TestWebhook
    | CreateTournament
    | JoinTournament
    | LeaveTournament
    | RunTournament
    | RemoveEntrant
    | FollowTournament
    | FollowRound
    | Play
    | TakeBack
    | Finish
    | Pause
    | CallTime
    | Rematch
    | AskHint
    | AskReview,
    Field(discriminator="type"),
]
