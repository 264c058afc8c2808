"""What a room's events add up to."""

from dataclasses import dataclass, field

from impatience.protocol.terms import (
    Achievement,
    DealState,
    Ghost,
    GradeStep,
    IsProgram,
    Patron,
    Phase,
    RoomKind,
)
from impatience.races.model import DailyDeal, Practice
from impatience.races.run import Run
from impatience.rooms.model.events import ConnectionId, Said
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import CLUB, POLICIES, Policy, implied_kind
from impatience.solver.levels import Level

MAX_SEATS = 32


@dataclass(slots=True)
class Seat:
    name: str
    bot: Level | None
    connection_changed_at: int
    connection: ConnectionId | None = None
    ready: bool = False
    program: IsProgram = False


@dataclass(frozen=True, slots=True)
class PastDeal:
    race: str
    variant: str
    seed: str | None


@dataclass(slots=True)
class PastResult:
    race: str
    round: int
    variant: str
    winners: dict[str, str]
    """Their names, by id."""
    programs: list[str] = field(default_factory=list)
    """The ids of those that are programs."""


@dataclass(slots=True)
class Race:
    id: str
    round: int = 1
    previous: PastDeal | None = None
    phase: Phase = "lobby"
    deals: dict[str, str] = field(default_factory=dict)
    """A secret seed for each kind of deal asked for, so that trying the settings does not drain the pool."""
    start_asked: bool = False
    countdown_at: int | None = None
    """When it is to start, whoever is there."""
    rounds: int | None = None
    """Those that its tournament has planned."""
    rated_as: str | None = None
    """For a round, which its tournament rates as one race."""
    seen_by_all: int | None = None
    """While other rooms are playing this deal: what all of their racers have seen, as in `Run.seen`."""
    starts_at: int | None = None
    ends_at: int | None = None
    paused_at: int | None = None
    paused_ms: int = 0
    """The length of the pauses that are over. It is not on the race's clock."""
    time_called: bool = False
    left_off: str | None = None
    removed: list[str] = field(default_factory=list)
    """The racers whom the host removed before the race was over."""
    turned_program: list[str] = field(default_factory=list)
    """The racers who began as people, and have declared themselves programs since."""
    cut_short: list[str] = field(default_factory=list)
    """The bots that were still playing when it was ended early."""
    runs: dict[str, Run] = field(default_factory=dict)
    held_runs: dict[str, Run] = field(default_factory=dict)
    """A cache: each run replayed as far as `fair` spectators may see it."""

    def playing(self) -> dict[str, Run]:
        return {player: run for player, run in self.runs.items() if run.status == "playing"}

    def elapsed_ms(self, now: int) -> int:
        if self.ends_at is not None and now > self.ends_at:
            now = self.ends_at
        played = 0 if self.starts_at is None else now - self.starts_at - self.paused_ms
        return played if played > 0 else 0


@dataclass(slots=True)
class Room:
    code: str
    watch_code: str
    host: str | None
    options: Options
    solo: bool
    ghost: Ghost | None
    daily: DailyDeal | None
    race: Race
    seats: dict[str, Seat]
    wins: dict[str, int] = field(default_factory=dict)
    """Each player's first places in this room."""
    results: list[PastResult] = field(default_factory=list)
    step: GradeStep | None = None
    """On offer from the end of a race until the next one begins, or the host chooses another kind of deal."""
    ghost_result: Achievement | None = None
    practice: Practice | None = None
    removed: list[str] = field(default_factory=list)
    former_seats: list[str] = field(default_factory=list)
    """Those who gave up a seat, or lost it by being away."""
    former_host: str | None = None
    """Who lost the role by being away, since the last race began."""
    chat: list[tuple[int, Said]] = field(default_factory=list)
    watchers: dict[str, int] = field(default_factory=dict)
    """Spectators on each node."""
    convened_as: RoomKind | None = None
    """The kind of a room that has no host."""
    called_off: bool = False
    patron: Patron | None = None

    @property
    def kind(self) -> RoomKind:
        return self.convened_as or implied_kind(
            solo=self.solo, ghost=bool(self.ghost), daily=bool(self.daily)
        )

    @property
    def policy(self) -> Policy:
        return CLUB if self.patron and self.patron.kind == "club" else POLICIES[self.kind]

    @property
    def seed(self) -> str | None:
        """The race's seed, secret or not. Only `visibility` may hand it to a viewer."""
        typed = self.options.seed
        return typed if typed is not None else self.race.deals.get(self.options.deal_kind)

    @property
    def deal_state(self) -> DealState:
        if self.options.seed is not None:
            return "known"
        if self.seed is None:
            return "finding"
        return "random" if self.options.grade == "any" else "proved"

    @property
    def starting(self) -> bool:
        """Whether the lobby waits for nothing but its deal."""
        all_ready = len(self.seats) >= 2 and all(seat.ready or seat.bot for seat in self.seats.values())
        wanted = self.race.start_asked or all_ready or self.policy.starts_itself or self._has_gathered()
        return self.race.phase == "lobby" and wanted and bool(self.people())

    def people(self) -> dict[str, Seat]:
        """The seats that are not bots'."""
        return {player: seat for player, seat in self.seats.items() if not seat.bot}

    def _has_gathered(self) -> bool:
        return self.policy.gathering is not None and all(seat.connection for seat in self.people().values())
