"""Everything that can happen in a room. `store/codec.py` gives each event and field its stored name."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from impatience.protocol.terms import Achievement, Ghost, IsProgram, Patron, RoomKind
from impatience.races.model import DailyDeal, Practice
from impatience.rooms.model.options import Options
from impatience.solver.levels import Level


@dataclass(frozen=True, slots=True)
class Opened:
    code: str
    watch_code: str
    race: str
    host: str
    name: str
    options: Options
    solo: bool = False
    ghost: Ghost | None = None
    daily: DailyDeal | None = None
    ghost_result: Achievement | None = None
    program: IsProgram = False
    patron: Annotated[Patron | None, Field(exclude_if=lambda patron: patron is None)] = None


@dataclass(frozen=True, slots=True)
class Appointment:
    """Rooms that are given the same one play the same secret deal at the same moment, as one round."""

    seed: str
    countdown_at: int
    round: int
    rounds: int
    """How many are planned. One after those is the final."""
    rated_as: str
    """The id under which the whole round moves ratings."""


@dataclass(frozen=True, slots=True)
class Convened:
    """A room has opened with no host, and with a seat for each of its players."""

    code: str
    watch_code: str
    race: str
    kind: RoomKind
    options: Options
    names: dict[str, str]
    """The players' names, by id."""
    appointment: Appointment | None = None
    patron: Patron | None = None
    programs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CalledOff:
    """Too few of those convened are left for a race. They lose their seats, and the deal is never shown."""


@dataclass(frozen=True, slots=True)
class Seated:
    player: str
    name: str
    bot: Level | None = None
    program: IsProgram = False


@dataclass(frozen=True, slots=True)
class Unseated:
    player: str
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Barred:
    """The host has removed someone who has no seat: a spectator, or a player who left first."""

    player: str


@dataclass(frozen=True, slots=True)
class Pardoned:
    """Someone who was removed may come back."""

    player: str


@dataclass(frozen=True, slots=True)
class Renamed:
    player: str
    name: str
    program: IsProgram = False
    """Whether they have declared themselves a program since they sat down."""


@dataclass(frozen=True, slots=True)
class Erased:
    """The player has deleted their data, so their name and their chat go."""

    player: str


@dataclass(frozen=True, slots=True)
class Promoted:
    player: str


@dataclass(frozen=True, slots=True)
class Configured:
    options: Options


@dataclass(frozen=True, slots=True)
class Dealt:
    kind: str
    """See `deal_kind`."""
    seed: str


@dataclass(frozen=True, slots=True)
class PositionSet:
    """A solo room's races begin from this position, for as long as it keeps its deal."""

    practice: Practice


@dataclass(frozen=True, slots=True)
class Readied:
    player: str
    ready: bool


@dataclass(frozen=True, slots=True)
class StartAsked:
    pass


@dataclass(frozen=True, slots=True)
class StartCancelled:
    pass


@dataclass(frozen=True, slots=True)
class CountdownBegan:
    pass


@dataclass(frozen=True, slots=True)
class Started:
    pass


@dataclass(slots=True)  # Not frozen: one is made for every move, and freezing triples the cost of that.
class Acted:
    player: str
    seq: int
    action: str
    """`undo`, `restart`, or moves parted by spaces."""
    last: bool = False
    """Whether the action ends the run."""


@dataclass(frozen=True, slots=True)
class Paused:
    """A solo game's clock has stopped, and its cards are hidden."""


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class Resigned:
    player: str


@dataclass(frozen=True, slots=True)
class TimeCalled:
    left_ms: int


@dataclass(frozen=True, slots=True)
class TimeRanOut:
    early: bool = False
    """Whether the race was ended before its time, because only bots were left playing."""


@dataclass(frozen=True, slots=True)
class Released:
    """Every other room that has this deal is done with it, so the race can be closed."""


@dataclass(frozen=True, slots=True)
class Closed:
    """Every run has ended, and the race's record is saved."""

    left_off: str | None = None
    """Why a daily attempt is on no leaderboard."""


@dataclass(frozen=True, slots=True)
class Reopened:
    """The lobby of a rematch has opened."""

    race: str
    seed: str | None = None
    """For a known deal."""
    secret_seed: str | None = None


@dataclass(frozen=True, slots=True)
class ConnectionId:
    """One connection to one node."""

    node: str
    number: int


@dataclass(frozen=True, slots=True)
class Connected:
    player: str
    connection: ConnectionId
    replaces: ConnectionId | None = None
    """The connection that held the seat when this was decided. The seat is taken from no other."""


@dataclass(frozen=True, slots=True)
class Disconnected:
    player: str
    connection: ConnectionId


@dataclass(frozen=True, slots=True)
class WatchersCounted:
    node: str
    watchers: int


@dataclass(frozen=True, slots=True)
class Said:
    id: str
    player: str
    name: str
    text: str
    spectator: bool
    program: IsProgram = False


@dataclass(frozen=True, slots=True)
class Unsaid:
    line: str


@dataclass(frozen=True, slots=True)
class Paced:
    """Everyone who is still playing this deal, in any room, has seen this much. See `Run.seen`."""

    seen: int


Opening = Opened | Convened
"""A log's first event."""

Note = Connected | Disconnected | WatchersCounted | Said | Unsaid | Paced
"""Events that are true whatever else has happened, so they never conflict with another."""

Event = (
    Opening
    | CalledOff
    | Seated
    | Unseated
    | Barred
    | Pardoned
    | Renamed
    | Erased
    | Promoted
    | Configured
    | Dealt
    | PositionSet
    | Readied
    | StartAsked
    | StartCancelled
    | CountdownBegan
    | Started
    | Acted
    | Paused
    | Resumed
    | Resigned
    | TimeCalled
    | TimeRanOut
    | Released
    | Closed
    | Reopened
    | Note
)
