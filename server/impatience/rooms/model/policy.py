"""What kind of room this is: who may sit, who starts it, who may watch, and what its races count for.

The rest of the code asks the room's policy, and never which kind it is. A new kind is a new value here.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import RaceKind, RoomKind

HostPower = Literal[
    "start", "cancel_start", "configure", "add_bot", "remove", "promote", "call_time", "repeat_deal"
]
Act = HostPower | Literal["sit", "watch", "list", "lock", "rematch", "hint", "pause"]


@dataclass(frozen=True, slots=True)
class Gathering:
    """How a room waits for its players. It starts as soon as all who have a seat are connected."""

    patience_ms: int
    """One who is away for this long loses their seat."""
    quorum: int
    """With fewer seats than this, the race is called off."""


@dataclass(frozen=True, slots=True)
class Policy:
    forbids: Mapping[Act, Refusal]
    """What nobody may do in such a room, and what they are told. Without "sit", its seats are reserved."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Settings that differ from those of a room of friends."""
    keeps_seats: bool = False
    """Whether a player who leaves keeps their seat, so that they can come back to the result."""
    starts_itself: bool = False
    """Whether the race starts as soon as it has its deal, with nobody asking."""
    gathering: Gathering | None = None
    """For a room with no host and no appointment."""
    deals_from_pool: bool = True
    """If not, whoever opens the room gives it a seed."""
    counts_as: RaceKind | None = None
    """What its races count for. With None, that follows from the deal and the number of racers."""

    def allows(self, act: Act) -> bool:
        return act not in self.forbids

    def require(self, act: Act) -> None:
        if act in self.forbids:
            raise RefusedError(self.forbids[act])


_ONE_SEAT: dict[Act, Refusal] = {
    "sit": Refusal.ROOM_IS_SOLO,
    "add_bot": Refusal.SOLO_HAS_ONE_SEAT,
    "list": Refusal.SOLO_NOT_LISTED,
}
_NO_AIDS: dict[Act, Refusal] = {"hint": Refusal.HINTS_ARE_FOR_SOLO, "pause": Refusal.PAUSE_IS_FOR_SOLO}
_ONE_CONVENED_RACE: dict[Act, Refusal] = {
    "sit": Refusal.SEATS_ARE_RESERVED,
    "rematch": Refusal.ONE_RACE_ONLY,
}
_ONE_ATTEMPT: dict[Act, Refusal] = {
    "configure": Refusal.DAILY_IS_FIXED,
    "cancel_start": Refusal.DAILY_IS_FIXED,
    "watch": Refusal.DAILY_NOT_WATCHABLE,
    "rematch": Refusal.ONE_ATTEMPT,
}

FRIENDS = Policy(forbids=_NO_AIDS)
CLUB = Policy(
    forbids=_NO_AIDS | {"list": Refusal.CLUB_ROOM_IS_FOR_MEMBERS, "lock": Refusal.CLUB_ROOM_IS_FOR_MEMBERS}
)
SOLO = Policy(
    forbids=_ONE_SEAT, defaults={"time_limit": None, "undo": "free", "countdown": 0}, keeps_seats=True
)
GHOST = replace(SOLO, forbids=_ONE_SEAT | _NO_AIDS)
DAILY = Policy(
    forbids=_ONE_SEAT | _NO_AIDS | _ONE_ATTEMPT,
    defaults={"countdown": 0, "spectators": "off"},
    keeps_seats=True,
    starts_itself=True,
    deals_from_pool=False,
    counts_as="daily",
)
MATCH = Policy(
    forbids=_ONE_CONVENED_RACE | _NO_AIDS,
    defaults={"countdown": 5, "spectators": "fair", "grade": "contest", "rated": True},
    keeps_seats=True,
    gathering=Gathering(patience_ms=10_000, quorum=2),
)
ROUND = replace(MATCH, gathering=None, deals_from_pool=False)

POLICIES: dict[RoomKind, Policy] = {
    "friends": FRIENDS,
    "solo": SOLO,
    "ghost": GHOST,
    "daily": DAILY,
    "match": MATCH,
    "round": ROUND,
}


def implied_kind(*, solo: bool, ghost: bool, daily: bool) -> RoomKind:
    """The kind of a room that has a host follows from what it holds."""
    if daily:
        return "daily"
    if ghost:
        return "ghost"
    return "solo" if solo else "friends"
