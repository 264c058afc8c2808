"""Where a reader stands in a room's log."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from impatience.race.events import Acted, Event, Note

START = "0-0"
"""The id before the first. An event's id is its number in the room, a dash, and Redis's time."""

LANE = "@"
"""In a room's head, the field for a player's latest action is this and the player's id."""


class Entry(NamedTuple):
    previous: str
    id: str
    at: int
    event: Event


@dataclass(slots=True)
class Cursor:
    head: str = START
    revision: str = START
    """The latest event that could change what is allowed: any but a note or a plain action."""
    lanes: dict[str, str] = field(default_factory=dict)
    """Each player's latest action."""

    @classmethod
    def at_head(cls, head: dict[str, str]) -> Self:
        lanes = {name.removeprefix(LANE): id_ for name, id_ in head.items() if name.startswith(LANE)}
        return cls(head["head"], head["revision"], lanes)

    @property
    def number(self) -> int:
        return number_of(self.head)

    def advance(self, entry: Entry) -> None:
        _, self.head, _, event = entry
        if type(event) is Acted:
            self.lanes[event.player] = self.head
        if revises(event):
            self.revision = self.head


def revises(event: Event) -> bool:
    return event.last if type(event) is Acted else not isinstance(event, Note)


def number_of(event_id: str) -> int:
    return int(event_id.partition("-")[0])


def time_of(event_id: str) -> int:
    return int(event_id.partition("-")[2])
