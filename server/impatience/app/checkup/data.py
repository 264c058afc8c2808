"""Whether the data is being kept."""

import contextlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from impatience.app.checkup.findings import Finding
from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError, StoreError
from impatience.runtime.storage.backup_folder import BackupFolder
from impatience.runtime.storage.capacity import Reading, fullest, read_capacity
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.probes import ShardProbes
from impatience.runtime.storage.rehearsal import rehearse
from impatience.runtime.storage.widening import advice_on_width


async def check_redis(config: Config) -> list[Finding]:
    try:
        url = config.redis_url or _own_redis(config)
        async with contextlib.aclosing(await Database.open(url, config.key_prefix, rehearse)) as database:
            database.wait_for_replicas(config.min_replicas)
            await ShardProbes(database).check(even_if_single=True)
            risks = await database.risks()
            if advice := await advice_on_width(database):
                risks.append(advice)
            readings = await read_capacity(database, config.own_redis_folder)
    except (StartupError, StoreError) as error:
        if config.redis_url:
            return [Finding("FAIL", "Redis", str(error))]
        remedy = "Start the server, or give the --data-dir or --redis-url that it has."
        return [Finding("FAIL", "Redis", f"none takes writes in {config.data_dir}. {remedy} ({error})")]
    if risks:
        return [Finding("warn", "Redis", " ".join(risks)), *_space(readings)]
    return [Finding("ok", "Redis", "it takes the server's commands."), *_space(readings)]


def _space(readings: list[Reading]) -> Iterator[Finding]:
    """For each resource, every shard that is nearly full, or else the fullest."""
    for resource in dict.fromkeys(reading.resource for reading in readings):
        alike = [reading for reading in readings if reading.resource == resource]
        if low := [reading for reading in alike if reading.is_low]:
            yield from (Finding("warn", resource.title(), f"{each}. {each.remedy}") for each in low)
        else:
            yield Finding("ok", resource.title(), f"{fullest(alike)}.")


def _own_redis(config: Config) -> str:
    from impatience.runtime.storage.embedded import url_for  # Windows cannot import it.

    return url_for(config.data_dir)


def check_backups(config: Config) -> Finding:
    now, folder = datetime.now(UTC), config.backup_folder
    latest = BackupFolder(folder, config.key_prefix).latest(now)
    if latest is None:
        remedy = "The server's log says why." if config.backup_hours else "Serve with --backup-hours 24."
        return Finding("warn", "Backups", f"there are none in {folder}. {remedy}")
    found = f"the latest in {folder} is of {latest:%Y-%m-%d %H:%M} UTC."
    if config.backup_hours and now - latest > timedelta(hours=config.backup_hours + 1):
        return Finding("FAIL", "Backups", f"{found} The next is overdue, and the server's log says why.")
    return Finding("ok", "Backups", found)
