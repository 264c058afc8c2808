"""A copy of all the data as gzipped JSON Lines. It restores into any supported Redis, single or cluster."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Literal

from pydantic import BaseModel, ValidationError
from xopen import xopen

from impatience.runtime.storage.backup_export import export, names_worth_saving
from impatience.runtime.storage.database import FIRST_FORMAT, FORMAT, Database
from impatience.runtime.storage.formats import PACKED_FORMAT, may_pack
from impatience.runtime.unpacking import DamagedFileError, unpacked_json_lines

_PATIENCE_SECONDS = 120
_ITEMS_PER_COMMAND = 1000
_BYTES_PER_TRIP = 262_144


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
    continues: bool = False
    """Whether it adds to a key of an earlier line."""


async def write_backup(database: Database, file: IO[bytes]) -> int:
    """Returns the number of keys. `backup_export.py` says which of them are read at one moment."""
    database.timeout, count = _PATIENCE_SECONDS, 0
    # Most of the data is packed already, so the quickest level does nearly as well as any.
    with xopen(file, "wb", format="gz", compresslevel=1, threads=0) as lines:
        line: _Line = _Header(impatience_backup=FORMAT)
        async for piece in export(database):
            line.more = True
            lines.write(f"{line.model_dump_json()}\n".encode())
            short, expiry = piece.name.removeprefix(f"{database.keys.prefix}:"), piece.expires_at
            line = _Key(**piece._asdict() | {"name": short, "expires_at": expiry if expiry > 0 else None})
            count += not piece.continues
        lines.write(f"{line.model_dump_json()}\n".encode())
    return count


def check_backup(path: Path) -> int:
    """Read the whole file, and return the number of keys. Raises `BackupError`."""
    return sum(isinstance(line, _Key) and not line.continues for line in _read(path))


async def restore_backup(database: Database, path: Path) -> None:
    database.timeout = _PATIENCE_SECONDS
    if await anext(names_worth_saving(database), None):
        raise BackupError("there is data here already. Restore into a new data folder or an empty Redis.")
    commands: list[list[Any]] = []
    size = 0

    async def send() -> None:
        await database.pipeline(lambda steps: [steps.execute_command(*command) for command in commands])
        commands.clear()

    for line in _read(path):
        if isinstance(line, _Key):
            name = f"{database.keys.prefix}:{line.name}"
            commands += ([command, name, *args] for command, *args in _commands(line))
            size += len(name) + sum(map(len, line.content))
        elif line.impatience_backup >= PACKED_FORMAT and not await may_pack(database):
            raise BackupError("the first release has run on this Redis lately, and cannot read this backup.")
        if size >= _BYTES_PER_TRIP:
            await send()
            size = 0
    await send()


def _read(path: Path) -> Iterator[_Header | _Key]:
    damaged = f"{path} is not a backup, or is damaged or cut short"
    try:
        lines = unpacked_json_lines(path)
        number, line = next(lines, (1, ""))
        header = _Header.model_validate_json(line)
        if not FIRST_FORMAT <= (stored := header.impatience_backup) <= FORMAT:
            raise BackupError(f"{path} has format {stored}, and this version reads format {FORMAT}.")
        yield header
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
