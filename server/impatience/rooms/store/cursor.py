"""Where a reader stands in a room's log."""

from dataclasses import dataclass
from typing import Self

from impatience.rooms.model.events import Event

START = "0-0"
"""The id before the first. An event's id is its number in the room, a dash, and Redis's time."""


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
    """The latest event that a node's copy of a room has seen. The next write rests on it."""

    head: str = START
    number: int = 0

    @classmethod
    def at_head(cls, head: dict[str, str]) -> Self:
        return cls(head["head"], number_of(head["head"]))


def number_of(event_id: str) -> int:
    return int(event_id.partition("-")[0])
