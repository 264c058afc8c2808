"""Takes the data back to format 1, so that the release 243c8f3 can run on it again."""

from impatience.races.archive import RaceArchive
from impatience.races.packed import as_plain
from impatience.races.packer import turn_key
from impatience.rooms.store.codec import as_plain_snapshot
from impatience.runtime import packing
from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError
from impatience.runtime.storage.database import FIRST_FORMAT, Database
from impatience.runtime.storage.scanning import scan
from impatience.runtime.storage.widening import is_wide


async def unpack_everything(config: Config, database: Database) -> int:
    """Returns the number of records and rooms. If it is cut short, it can be repeated."""
    if await is_wide(database):
        raise StartupError("the data has been widened, and the first release would not find its rooms.")
    await _require_no_nodes(database)
    count = await _unpack_records(config, database) + await _unpack_rooms(database)
    await _require_no_nodes(database)
    await database.command("DEL", turn_key(database))
    await database.command("SET", database.keys.format, FIRST_FORMAT)
    return count


async def _require_no_nodes(database: Database) -> None:
    if await database.command("EXISTS", database.keys.nodes):
        raise StartupError("a server is running on this data, and would pack it again. Stop every one first.")


async def _unpack_records(config: Config, database: Database) -> int:
    archive, count = RaceArchive(database, race_ttl=config.race_ttl, room_ttl=config.room_ttl), 0
    async for race, version in archive.all_records():
        if version.is_packed and (value := await archive.read(race, version)):
            await archive.replace(race, version, as_plain(value))
            count += 1
    return count


async def _unpack_rooms(database: Database) -> int:
    count = 0
    async for head in scan(database, database.keys.name("*", "room", "*"), "hash"):
        expires_at = await database.command("PEXPIRETIME", head)
        snapshot = await database.command("HGET", head, "snapshot")
        if snapshot and packing.is_packed(snapshot.encode()):
            await database.command("HSET", head, "snapshot", as_plain_snapshot(snapshot.encode()))
            if expires_at > 0:  # It may have expired just now, and this must not bring a part of it back.
                await database.command("PEXPIREAT", head, expires_at)
            count += 1
    return count
