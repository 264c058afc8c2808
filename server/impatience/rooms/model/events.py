"""Everything that can happen in a room."""

from dataclasses import dataclass

from impatience.rooms.model.options import Options
from impatience.solver.levels import Level


@dataclass(frozen=True, slots=True)
class Ghost:
    race: str
    player: str


@dataclass(frozen=True, slots=True)
class Daily:
    date: str
    public_at: int
    """When the day's last attempt has run out, and its seed stops being secret."""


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
    daily: Daily | None = None


@dataclass(frozen=True, slots=True)
class Seated:
    player: str
    name: str
    bot: Level | None = None


@dataclass(frozen=True, slots=True)
class Unseated:
    player: str
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Renamed:
    player: str
    name: str


@dataclass(frozen=True, slots=True)
class Promoted:
    player: str


@dataclass(frozen=True, slots=True)
class Configured:
    options: Options


@dataclass(frozen=True, slots=True)
class Dealt:
    kind: str
    seed: str


@dataclass(frozen=True, slots=True)
class Readied:
    player: str
    ready: bool


@dataclass(frozen=True, slots=True)
class StartAsked:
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
class Resigned:
    player: str


@dataclass(frozen=True, slots=True)
class TimeCalled:
    left_ms: int


@dataclass(frozen=True, slots=True)
class TimeRanOut:
    pass


@dataclass(frozen=True, slots=True)
class Closed:
    """Every run has ended, and the results are recorded."""

    left_off: str | None = None
    """Why a daily attempt is on no leaderboard."""


@dataclass(frozen=True, slots=True)
class Reopened:
    race: str
    seed: str | None = None
    """For a known deal."""
    secret_seed: str | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """One connection to one node."""

    node: str
    number: int


@dataclass(frozen=True, slots=True)
class Connected:
    player: str
    link: Link
    replaces: Link | None = None
    """The link that its writer saw holding the seat. From any other, it takes nothing."""


@dataclass(frozen=True, slots=True)
class Disconnected:
    player: str
    link: Link


@dataclass(frozen=True, slots=True)
class Counted:
    node: str
    watchers: int


@dataclass(frozen=True, slots=True)
class Said:
    id: str
    player: str
    name: str
    text: str
    spectator: bool


Note = Connected | Disconnected | Counted | Said
"""Events that hold whatever else has happened, so they never conflict with another."""

Event = (
    Opened
    | Seated
    | Unseated
    | Renamed
    | Promoted
    | Configured
    | Dealt
    | Readied
    | StartAsked
    | CountdownBegan
    | Started
    | Acted
    | Resigned
    | TimeCalled
    | TimeRanOut
    | Closed
    | Reopened
    | Note
)
