"""What is said of a race once it is over."""

from dataclasses import dataclass, field

from impatience.protocol.documents import RaceRecord, RaceResult, RunRecord
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import GradeChoice, PracticeOrigin


@dataclass(frozen=True, slots=True)
class DailyDeal:
    """Marks a race as an attempt at a day's deal, which others are still to play."""

    date: str
    public_at: int
    """When the day's last attempt has run out, and its seed stops being secret."""


@dataclass(frozen=True, slots=True)
class Practice:
    """A position to play from: the moves that lead to it from the deal, and the run that it comes from."""

    race: str
    player: str
    moves: tuple[str, ...]

    @property
    def origin(self) -> PracticeOrigin:
        return PracticeOrigin(self.race, self.player, len(self.moves))


@dataclass(frozen=True, slots=True)
class RaceFinished:
    """The event that history, leaderboards and the like act on. Its field names are stored."""

    race: str
    results: dict[str, RaceResult]
    """For each person in the race. Bots have none, and in practice from a position nobody has."""
    grade: GradeChoice | None = None
    """None for a known deal."""
    aided: bool = False
    """Whether the room allowed hints, or undoing a draw."""
    idle: list[str] = field(default_factory=list)
    """The people who never began: they made no action."""
    removed: list[str] = field(default_factory=list)
    rated_places: dict[str, int] = field(default_factory=dict)
    """Those whose ratings the race moves. Only their order counts."""
    club: str | None = None
    """The code of the club in whose room it was."""
    deal: str = ""
    """The same for every race on this seed: the start of its commitment."""

    def contenders(self) -> dict[str, RaceResult]:
        """The results that say something of a person: they began, and played at a person's pace."""
        return {
            player: result
            for player, result in self.results.items()
            if player not in self.idle and not result.left_off and not result.program
        }


@dataclass(frozen=True, slots=True)
class Play:
    """The two fields of a `RunRecord` that grow with the run."""

    moves: list[str]
    timeline: list[tuple[int, str]]


def seed_is_public(daily: DailyDeal | None, now: int) -> bool:
    """Whether a race that is over may show its seed, its moves and its review."""
    return daily is None or now >= daily.public_at


def is_ranked_win(result: RaceResult) -> bool:
    """A paused game is not one: its player may have thought about it off the clock."""
    return result.status == "won" and result.kind != "known" and not result.left_off and not result.paused


def run_of(record: RaceRecord, player: str) -> RunRecord:
    for run in record.players:
        if run.player == player:
            return run
    raise RefusedError(Refusal.NO_SUCH_RUN)
