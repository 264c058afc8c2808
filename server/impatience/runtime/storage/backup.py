"""A copy of all the data as gzipped JSON Lines. It restores into any supported Redis, single or cluster."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Literal

from pydantic import BaseModel, ValidationError

from impatience.runtime.storage.database import FORMAT, Database
from impatience.runtime.storage.script import Script
from impatience.runtime.unpacking import DamagedFileError, unpacked_json_lines

_EXPORT = Script.beside(__file__, "export")

_PATIENCE_SECONDS = 120
_ITEMS_PER_COMMAND = 1000
# Restoring the pool would deal its seeds a second time. The others describe only running nodes.
_TAGS_LEFT_OUT = ("{pool}", "{nodes}", "{listed}", "{queue}", "{crowd}", "{format}")


class BackupError(Exception):
    """The message is one line for the operator."""


class _Line(BaseModel):
    more: bool = False
    """Whether another line follows. Once a file is unpacked, nothing else shows that it was cut short."""


class _Header(_Line):
    impatience_backup: int
    """The stored format."""


class _Key(_Line):
    name: str
    """Without the prefix, so that it can be restored under another."""
    type: Literal["string", "hash", "list", "set", "zset", "stream"]
    expires_at: int | None
    content: list[str]


async def write_backup(database: Database, file: IO[bytes]) -> int:
    """Returns the number of keys. Those that change together share a hash tag, and are read at one moment."""
    database.timeout, count = _PATIENCE_SECONDS, 0
    with gzip.open(file, "wt", encoding="utf-8", compresslevel=6) as lines:
        line: _Line = _Header(impatience_backup=FORMAT)
        for names in (await _names_by_tag(database)).values():
            for name, kind, expiry, content in await database.script(_EXPORT, sorted(names)):
                line.more = True
                print(line.model_dump_json(), file=lines)
                short = name.removeprefix(f"{database.keys.prefix}:")
                line = _Key(name=short, type=kind, expires_at=expiry if expiry > 0 else None, content=content)
                count += 1
        print(line.model_dump_json(), file=lines)
    return count


def check_backup(path: Path) -> int:
    """Read the whole file, and return the number of keys. Raises `BackupError`."""
    return sum(1 for _ in _read(path))


async def restore_backup(database: Database, path: Path) -> None:
    database.timeout = _PATIENCE_SECONDS
    if await _names_by_tag(database):
        raise BackupError("there is data here already. Restore into a new data folder or an empty Redis.")
    for key in _read(path):
        name = f"{database.keys.prefix}:{key.name}"
        for command, *args in _commands(key):
            await database.command(command, name, *args)


async def _names_by_tag(database: Database) -> dict[str, set[str]]:
    prefix = f"{database.keys.prefix}:"

    async def scan(redis: Any) -> list[str]:
        return [name async for name in redis.scan_iter(f"{prefix}{{*", count=5000)]

    names: dict[str, set[str]] = defaultdict(set)
    for name in await database.call(scan):
        tag = name[len(prefix) : name.index("}") + 1]
        if tag not in _TAGS_LEFT_OUT:
            names[tag].add(name)
    return names


def _read(path: Path) -> Iterator[_Key]:
    damaged = f"{path} is not a backup, or is damaged or cut short"
    try:
        lines = unpacked_json_lines(path)
        number, line = next(lines, (1, ""))
        header = _Header.model_validate_json(line)
        if (stored := header.impatience_backup) != FORMAT:
            raise BackupError(f"{path} has format {stored}, and this version reads format {FORMAT}.")
        more = header.more
        for number, line in lines:  # noqa: B007 (the errors below name it)
            key = _Key.model_validate_json(line)
            more = key.more
            yield key
    except ValidationError:
        raise BackupError(f"{damaged}: line {number} cannot be understood.") from None
    except DamagedFileError:
        raise BackupError(f"{damaged}: it cannot be unpacked into text.") from None
    except OSError as error:
        raise BackupError(f"cannot read {path}: {error.strerror}.") from None
    if more:
        raise BackupError(f"{damaged}: all after line {number} is missing.")


def _commands(key: _Key) -> Iterator[list[Any]]:
    items = key.content
    if key.type == "stream":
        yield from (
            ["XADD", event_id, "e", event] for event_id, event in zip(items[::2], items[1::2], strict=True)
        )
    else:
        command = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}[key.type]
        if key.type == "zset":
            items = items[::-1]  # ZADD wants each score before its member.
        for start in range(0, len(items), _ITEMS_PER_COMMAND):
            yield [command, *items[start : start + _ITEMS_PER_COMMAND]]
    if key.expires_at:
        yield ["PEXPIREAT", key.expires_at]
