"""A tournament as it is stored. Its fields' names are part of the stored format."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from impatience.protocol.terms import Ending, EntrantStatus, TournamentPhase
from impatience.rooms.model.options import Options

MOST_ENTRANTS = 256

Outcome = Literal["playing", "won", "finished", "idle", "removed"]


class Score(NamedTuple):
    """One entrant's part in one round."""

    player: str
    place: int
    points: int
    home: int
    time_ms: int
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class RoundRoom:
    code: str
    race: str
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    is_final: bool
    countdown_at: int
    rooms: tuple[RoundRoom, ...]
    """The leaders' comes first."""
    seed: str | None = field(repr=False)
    """None once the round is settled: its points and ratings are counted, and its races closed."""
    time_called: bool = False
    scores: tuple[Score, ...] | None = None
    """None while it is being played. Empty if the tournament was cancelled then."""
    rated_places: dict[str, int] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.rooms[0].race

    def room_of(self, player: str) -> RoundRoom | None:
        return next((room for room in self.rooms if player in room.players), None)


@dataclass(frozen=True, slots=True)
class Weekly:
    zone: str
    """In which it keeps its time of day."""
    next_code: str
    missed: int = 0
    """The weeks in a row, before this one, that too few entered."""


@dataclass(frozen=True, slots=True)
class Tournament:
    code: str
    name: str
    organiser: str
    options: Options
    planned_rounds: int
    final: int | None
    interval: float
    starts_at: int | None
    club: str | None = None
    weekly: Weekly | None = None
    entrants: dict[str, EntrantStatus] = field(default_factory=dict)
    is_announced: bool = False
    started_at: int | None = None
    paused: bool = False
    next_round_at: int | None = None
    rounds: tuple[Round, ...] = ()
    ending: Ending | None = None
    is_closed: bool = False
    """By the operator, so that it is shown to nobody."""
    is_wrapped_up: bool = False
    """Whether its results have been announced, and next week's has been made."""

    @property
    def phase(self) -> TournamentPhase:
        if self.ending and not self.open_round:
            return "finished"
        return "open" if self.started_at is None else "running"

    @property
    def open_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].seed is not None else None

    @property
    def round_in_play(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].scores is None else None

    def start_of(self, round_: Round) -> int:
        return round_.countdown_at + round(1000 * self.options.countdown)

    def with_status(self, status: EntrantStatus) -> list[str]:
        return [player for player, theirs in self.entrants.items() if theirs == status]
