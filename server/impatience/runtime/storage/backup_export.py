"""Reads all the data for a backup, in calls that each hold Redis only briefly, and in bounded memory.

Keys that change together form a *group*, which is read as of one moment. A group is a room, or else the keys
of one hash tag. A small one takes a single call. A large one is read in pieces, and read again if it changed
meanwhile. Only one that never keeps still is taken in a single long call.
"""

import contextlib
import re
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from enum import Enum, auto
from itertools import groupby
from typing import IO, Any, NamedTuple

from pydantic_core import from_json, to_json
from redis.exceptions import ResponseError, WatchError

from impatience.runtime.storage.database import Database
from impatience.runtime.storage.scanning import scan
from impatience.runtime.storage.script import Script

_EXPORT, _EXPORT_PIECE = (Script.beside(__file__, name) for name in ("export", "export_piece"))

ITEMS_PER_CALL = 1500
KEYS_PER_CALL = 100
_TRIES = 3
_NO_LIMIT = 0
# Restoring the pool would deal its seeds a second time. The others describe only running nodes.
_TAGS_LEFT_OUT = ("{pool}", "{nodes}", "{listed}", "{queue}", "{crowd}", "{format}")
# Only a bucket's tag has a number in it, and no colon.
_IN_A_BUCKET = re.compile(r"(?P<bucket>.*\{[^:]*\d[^:]*\}):(?:room:(?P<code>\w+)|(?P<part>due$|finished$))")


class _Stage(Enum):
    DEADLINES = auto()
    ROOMS = auto()
    FINISHED_RACES = auto()
    REST = auto()


class Piece(NamedTuple):
    """A key, or some of its items."""

    name: str
    type: str
    expires_at: int
    """Below 0 for never."""
    content: list[str]
    continues: bool = False
    """Whether it adds to an earlier piece."""


async def names_worth_saving(database: Database) -> AsyncIterator[str]:
    prefix = f"{database.keys.prefix}:"
    async for name in scan(database, f"{prefix}{{*"):
        if not name.startswith(_TAGS_LEFT_OUT, len(prefix)):
            yield name


async def export(database: Database) -> AsyncIterator[Piece]:
    async for group, names in _groups(database):
        in_a_bucket = _IN_A_BUCKET.match(group)
        if in_a_bucket and in_a_bucket["code"]:
            pieces = _room(database, in_a_bucket["bucket"], in_a_bucket["code"])
        else:
            pieces = _group(database, names)
        async for piece in pieces:
            yield piece


async def _groups(database: Database) -> AsyncIterator[tuple[str, list[str]]]:
    """Causes come before their effects, so a race that is saved as closed is never saved as uncounted.

    Each stage's names are listed only once the stage before has been read, since an effect can be a new key.
    """
    for stage in _Stage:
        # A database with no name is a private temporary file, so any number of names can be sorted.
        with contextlib.closing(sqlite3.connect("")) as index:
            index.execute("CREATE TABLE keys (kin, name, PRIMARY KEY (kin, name)) WITHOUT ROWID")
            async for name in names_worth_saving(database):
                its_stage, group = _stage_and_group(name)
                if its_stage is stage:
                    index.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", (group, name))
            rows = index.execute("SELECT kin, name FROM keys ORDER BY kin, name")
            for group, members in groupby(rows, lambda row: row[0]):
                yield group, [name for _, name in members]


def _stage_and_group(name: str) -> tuple[_Stage, str]:
    if in_a_bucket := _IN_A_BUCKET.match(name):
        stages = {"due": _Stage.DEADLINES, None: _Stage.ROOMS, "finished": _Stage.FINISHED_RACES}
        return stages[in_a_bucket["part"]], in_a_bucket[0]
    return _Stage.REST, name[: name.index("}") + 1]


async def _room(database: Database, bucket: str, code: str) -> AsyncIterator[Piece]:
    """With its deadline as of the same moment, which replaces any that was read with the rest of them."""
    head, deadlines = f"{bucket}:room:{code}", f"{bucket}:due"
    for key in await database.script(_EXPORT, [head, f"{head}:log", deadlines], _NO_LIMIT, code):
        if (piece := Piece(*key)).content:
            yield piece._replace(continues=piece.name == deadlines)


async def _group(database: Database, names: list[str]) -> AsyncIterator[Piece]:
    keys = await database.script(_EXPORT, names, ITEMS_PER_CALL) if len(names) <= KEYS_PER_CALL else None
    if keys is None:
        for _ in range(_TRIES):
            with tempfile.TemporaryFile() as draft:
                if await _read_unchanged(database, names, draft):
                    draft.seek(0)
                    for line in draft:
                        yield Piece(*from_json(line))
                    return
        keys = await database.script(_EXPORT, names, _NO_LIMIT)
    for key in keys:
        yield Piece(*key)


async def _read_unchanged(database: Database, names: list[str], draft: IO[bytes]) -> bool:
    """Write the keys' pieces to `draft`. False if any of the keys changed meanwhile."""

    async def read(redis: Any) -> bool:
        try:
            async with redis.pipeline(transaction=True) as watch:
                for start in range(0, len(names), KEYS_PER_CALL):
                    await watch.watch(*names[start : start + KEYS_PER_CALL])
                for name in names:
                    async for piece in _pieces(database, name):
                        draft.write(to_json(piece) + b"\n")
                watch.multi()
                await watch.exists(names[0]).execute()
        except (WatchError, ResponseError):  # Some services have no transactions.
            return False
        return True

    return bool(await database.call(read))


async def _pieces(database: Database, name: str) -> AsyncIterator[Piece]:
    cursor, continues = "0", False
    while True:
        cursor, key = await database.script(_EXPORT_PIECE, [name], cursor, ITEMS_PER_CALL // 2)
        if (piece := Piece(*key)).content:
            yield piece._replace(continues=continues)
            continues = True
        if cursor == "0":
            return
