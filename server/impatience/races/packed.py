"""A record in a fifth of the space. This is the stored format: see `FORMAT` before changing it.

What is packed is lines of JSON. The first is the record with no play in it. Each run then has two: its moves
with its actions, which are nearly the same list, and the milliseconds from each action to the next.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from pydantic_core import from_json, to_json

from impatience.races.model import Play
from impatience.runtime import packing
from impatience.runtime.steps import Steps, at_once


def pack_record(summary: bytes, plays: Iterable[Play]) -> Steps[bytes]:
    return packing.pack(_lines(summary, plays))


def as_plain(value: bytes) -> bytes:
    """The record's JSON, whether it was stored packed or not."""
    if not packing.is_packed(value):
        return value
    stored, *columns = map(from_json, at_once(packing.unpack(value)).splitlines())
    runs = zip(stored["record"]["players"], columns[::2], columns[1::2], strict=True)
    for run, (moves, actions), gaps in runs:
        run["moves"], run["timeline"] = moves, list(zip(accumulate(gaps), actions, strict=True))
    return to_json(stored)


def as_packed(text: bytes) -> bytes:
    """Pack a record's JSON, with every field that it has. Raises `ValueError` unless it comes back whole."""
    stored, plays = from_json(text), []
    try:
        for run in stored["record"]["players"]:
            plays.append(Play(run["moves"], run["timeline"]))
            run["moves"], run["timeline"] = [], []
        packed = at_once(pack_record(to_json(stored), plays))
    except (KeyError, TypeError):
        raise ValueError("it is not a race's record") from None
    if from_json(as_plain(packed)) != from_json(text):
        raise ValueError("it would not come back whole")
    return packed


def _lines(summary: bytes, plays: Iterable[Play]) -> Iterator[bytes]:
    yield summary
    for play in plays:
        yield b"\n" + to_json([play.moves, [action for _, action in play.timeline]])
        times = [0, *(ms for ms, _ in play.timeline)]
        yield b"\n" + to_json([later - earlier for earlier, later in pairwise(times)])
