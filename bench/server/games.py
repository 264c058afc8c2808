"""What the players play: real wins of the four-deck game.

An action is `restart`, or moves parted by spaces.
"""

import functools
import itertools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

VARIANT = "forty-thieves-4"
SEATS = 4
RESTART = "restart"

_WINS = Path(__file__).parents[2] / "tests" / "cases" / "wins.jsonl"
OPENING = 24
"""Thousands of players start within so many moves of the deal. Bringing them further would take minutes."""


@dataclass(frozen=True, slots=True)
class Script:
    """What each player in one room does: the lead-in, and then the line from `start`, for ever."""

    seed: str
    line: tuple[str, ...]
    lead_in: tuple[str, ...]
    start: int

    def actions(self) -> Iterator[str]:
        yield from self.lead_in
        yield from itertools.islice(_laps(self.line), self.start, None)


def is_news(action: str) -> bool:
    """Whether the action changes the counts that opponents see."""
    return action in ("draw", RESTART) or ">f" in action


def staggered(players: int, *, within: int | None = None) -> list[Script]:
    """Rooms spread evenly through the whole game, or through its first moves."""
    rooms, scripts = players // SEATS, []
    for room in range(rooms):
        seed, line = _win(room)
        start = int((within or len(line)) * (room + 0.5) / rooms)
        scripts.append(Script(seed, line, tuple(_bundled(line[:start])), start))
    return scripts


def from_the_deal() -> Script:
    return Script(*_win(0), lead_in=(), start=0)


def aged(room: int, actions: int) -> Script:
    """A room whose players have each taken so many actions, and are back at the deal."""
    seed, line = _win(room)
    return Script(seed, line, (*itertools.islice(_laps(line), actions - 1), RESTART), 0)


def _laps(line: tuple[str, ...]) -> Iterator[str]:
    # The winning move would end the run, so a restart takes its place.
    return itertools.cycle((*line[:-1], RESTART))


def _bundled(moves: tuple[str, ...]) -> Iterator[str]:
    """These moves in as few actions as the protocol allows."""
    for draws, group in itertools.groupby(moves, lambda move: move == "draw"):
        together = list(group)
        yield from together if draws else [" ".join(together)]


def _win(room: int) -> tuple[str, tuple[str, ...]]:
    return _wins()[room % len(_wins())]


@functools.cache
def _wins() -> list[tuple[str, tuple[str, ...]]]:
    cases = map(json.loads, _WINS.read_text(encoding="utf-8").splitlines())
    return [(case["seed"], tuple(case["moves"])) for case in cases if case["variant"] == VARIANT]
