"""Where a reader stands in a room's log."""

from dataclasses import dataclass, field
from typing import Self

from impatience.rooms.model.events import Acted, Event, Note, Unseated

START = "0-0"
"""The id before the first. An event's id is its number in the room, a dash, and Redis's time."""

GUARD_PREFIX = "@"
"""A player's guard key, the field of the room's head that holds their latest action, is this and their id."""


@dataclass(slots=True)
class Entry:
    """An event as it stands in the log, after the one whose id is `previous`."""

    previous: str
    id: str
    number: int
    at: int
    event: Event

    @classmethod
    def of(cls, previous: str, event_id: str, event: Event) -> Self:
        number, at = event_id.split("-")
        return cls(previous, event_id, int(number), int(at), event)


@dataclass(slots=True)
class Cursor:
    """The ids that a node's copy of a room rests on. They are the guards of the next write."""

    head: str = START
    """The latest event."""
    revision: str = START
    """The latest event that could change what is allowed: any but a note or a plain action."""
    last_actions: dict[str, str] = field(default_factory=dict)
    """Each player's latest action."""

    @classmethod
    def at_head(cls, head: dict[str, str]) -> Self:
        last_actions = {
            name.removeprefix(GUARD_PREFIX): id_
            for name, id_ in head.items()
            if name.startswith(GUARD_PREFIX)
        }
        return cls(head["head"], head["revision"], last_actions)

    @property
    def number(self) -> int:
        return number_of(self.head)

    def advance(self, entry: Entry) -> None:
        self.head, event = entry.id, entry.event
        if type(event) is Acted:
            self.last_actions[event.player] = self.head
        elif type(event) is Unseated:
            self.last_actions.pop(event.player, None)
        if event.last if type(event) is Acted else not isinstance(event, Note):
            self.revision = self.head


def number_of(event_id: str) -> int:
    return int(event_id.partition("-")[0])
