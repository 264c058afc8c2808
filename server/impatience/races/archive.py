"""The records of finished races, which outlive their rooms. `records.py` is the way to read one.

A record can run to megabytes, nearly all of it its runs' *play*: their `moves` and `timeline`. A record
without that is a *summary*. Play is handled one run at a time, so that the event loop is never held for long.
A record is stored as `packed.py` describes, or as plain JSON while a node of 243c8f3 may read it.
"""

import re
from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from pydantic import BaseModel
from pydantic_core import to_json

from impatience.protocol.documents import RaceRecord
from impatience.races.model import DailyDeal, Play
from impatience.races.packed import pack_record
from impatience.runtime import packing
from impatience.runtime.steps import Steps, in_steps
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.formats import may_pack
from impatience.runtime.storage.scanning import scan
from impatience.runtime.storage.script import Script

_VERSION, _REPLACE = (Script.beside(__file__, name) for name in ("version", "replace"))

_READ_BYTES = 262_144
_RESERVED = "{}"


class Stored(BaseModel):
    record: RaceRecord | None = None
    """Missing until every run has ended."""
    daily: DailyDeal | None = None
    name_order: list[str] = []
    """The players, in the order in which their room numbered equal names."""


class Version(NamedTuple):
    """Differs each time that a record is saved, which can happen again after Redis has lost data."""

    size: int
    expires_at: int
    is_packed: bool
    unpacked_size: int


class RaceArchive:
    def __init__(self, database: Database, *, race_ttl: int, room_ttl: int) -> None:
        self._database, self._race_ttl, self._room_ttl = database, race_ttl, room_ttl

    async def reserve(self, race: str) -> None:
        """Note that a race exists, so that asking for its record is too early rather than a mistake."""
        await self._database.command("SET", self._key(race), _RESERVED, "NX", "EX", self._room_ttl)

    async def save(self, summary: RaceRecord, plays: Iterable[Play], daily: DailyDeal | None) -> None:
        """People's names are looked up on reading instead, so that a rename or deletion reaches them."""
        runs = [run if run.bot else run.model_copy(update={"name": ""}) for run in summary.players]
        stored = Stored(record=summary.model_copy(update={"players": runs}), daily=daily)
        stored.name_order = [
            run.player for run in sorted(summary.players, key=lambda run: _number_in(run.name))
        ]
        packed = await may_pack(self._database)
        text = await in_steps(pack_record(to_json(stored), plays) if packed else _with_plays(stored, plays))
        # A daily's retention runs from when it can first be seen.
        secret_ms = max(daily.public_at - self._database.clock.now(), 0) if daily else 0
        await self._database.command(
            "SET", self._key(summary.race), text, "PX", self._race_ttl * 1000 + secret_ms
        )

    async def version(self, race: str) -> Version:
        """Its size is 0 if there is no such race."""
        key = self._key(race)
        size, expires_at, start = await self._database.script(_VERSION, [key], packing.HEADER_BYTES)
        is_packed = packing.is_packed(header := start.encode())
        return Version(size, expires_at, is_packed, packing.unpacked_size(header) if is_packed else size)

    async def all_records(self) -> AsyncIterator[tuple[str, Version]]:
        """Each race that has one. A race can come twice."""
        async for key in scan(self._database, self._key("*")):
            race = key.rpartition(":")[2].removesuffix("}")
            if (version := await self.version(race)).size > len(_RESERVED):
                yield race, version

    async def read(self, race: str, version: Version) -> bytes | None:
        """What `as_plain` turns into the JSON of a `Stored`. None if that version has been replaced."""
        key = self._key(race)
        parts = [
            await self._database.command("GETRANGE", key, start, start + _READ_BYTES - 1, NEVER_DECODE=True)
            for start in range(0, version.size, _READ_BYTES)
        ]
        return b"".join(parts) if await self.version(race) == version else None

    async def replace(self, race: str, version: Version, value: bytes) -> None:
        """Store the same record in another form, unless that version has been replaced."""
        await self._database.script(_REPLACE, [self._key(race)], version.size, version.expires_at, value)

    def _key(self, race: str) -> str:
        return self._database.keys.name(f"race:{race}")


def _with_plays(stored: Stored, plays: Iterable[Play]) -> Steps[bytes]:
    first, *rest = cut_at_play(stored)
    parts = [first]
    for play, after in zip(plays, rest, strict=True):
        parts += play_json(play), after
        yield
    return b"".join(parts)


def _number_in(name: str) -> int:
    numbered = re.search(r" \((\d\d?)\)$", name)
    return int(numbered[1]) if numbered else 1


def play_json(play: Play) -> bytes:
    """Without its braces, as it stands among a run's other fields."""
    return to_json(play)[1:-1]


def cut_at_play(summary: RaceRecord | Stored) -> list[bytes]:
    """The JSON before, between and after the runs' play. No name can fake a cut: its quotes are escaped."""
    return to_json(summary).split(play_json(Play([], [])))
