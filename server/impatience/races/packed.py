"""A record in a fifth of the space. This is the stored format: see `FORMAT` before changing it.

The first part is the record's JSON with no play in it. Each run then has its moves with its actions, which
are nearly the same list, and the series of its times.
"""

import struct
from collections.abc import Iterable, Iterator

from pydantic_core import from_json, to_json

from impatience.races.model import Play
from impatience.runtime import packing
from impatience.runtime.steps import Steps, at_once


def pack_record(summary: bytes, plays: Iterable[Play]) -> Steps[bytes]:
    return packing.pack(_parts(summary, plays))


def as_plain(value: bytes) -> bytes:
    """The record's JSON, whether it was stored packed or not."""
    if not packing.is_packed(value):
        return value
    parts = at_once(packing.unpack(value))
    stored = from_json(next(parts))
    for run in stored["record"]["players"]:
        moves, actions = (line.split(",") if line else [] for line in next(parts).decode().split("\n"))
        run["moves"], run["timeline"] = moves, list(zip(packing.next_series(parts), actions, strict=True))
    return to_json(stored)


def as_packed(text: bytes) -> bytes:
    """Pack a record's JSON, with every field that it has. Raises `ValueError` unless it comes back whole."""
    stored, plays = from_json(text), []
    try:
        for run in stored["record"]["players"]:
            plays.append(Play(run["moves"], run["timeline"]))
            run["moves"], run["timeline"] = [], []
        packed = at_once(pack_record(to_json(stored), plays))
    except (KeyError, TypeError, struct.error):
        raise ValueError("it is not a race's record") from None
    if from_json(as_plain(packed)) != from_json(text):
        raise ValueError("it would not come back whole")
    return packed


def _parts(summary: bytes, plays: Iterable[Play]) -> Iterator[bytes]:
    yield summary
    for play in plays:
        yield "\n".join([",".join(play.moves), ",".join([action for _, action in play.timeline])]).encode()
        yield from packing.series_as_parts(ms for ms, _ in play.timeline)
