"""How near Redis is to being full: the memory of each shard, and the disk of the built-in one."""

import asyncio
import contextlib
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from impatience.runtime.errors import StoreError
from impatience.runtime.storage.database import Database

MAXMEMORY_SHARE = 0.8
MACHINE_SHARE = 0.6
"""The rest is for other programs, and for the pages that Redis copies while it rewrites its file."""
SPARE_DISK_BYTES = 256 * 2**20

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_KEEP_LESS = "or lower IMPATIENCE_RACE_TTL and IMPATIENCE_ROOM_TTL so that less is kept from now on."

Resource = Literal["memory", "disk"]


@dataclass(frozen=True, slots=True)
class Reading:
    resource: Resource
    shard: str
    """Its address, if there are several."""
    used: int
    limit: int
    limit_name: str
    is_low: bool
    remedy: str

    @property
    def share(self) -> float:
        return self.used / max(self.limit, 1)

    def __str__(self) -> str:
        subject = f"the shard {self.shard}" if self.shard else "Redis"
        return f"{subject} uses {self.used / 1e6:,.0f} of the {self.limit / 1e6:,.0f} MB of {self.limit_name}"


async def read_capacity(database: Database, own_folder: Path | None) -> list[Reading]:
    """`own_folder` is that of the built-in Redis. A shard that is down, or forbids INFO, has no reading."""

    async def primaries(redis: Any) -> list[Any]:
        return (await redis.initialize()).get_primaries() if isinstance(redis, RedisCluster) else [None]

    shards = await database.call(primaries)
    infos = await asyncio.gather(*(_memory_info(database, shard) for shard in shards))
    readings = [
        memory_reading(info, shard.name if shard else "", _container_limit() if own_folder else 0)
        for shard, info in zip(shards, infos, strict=True)
    ]
    if own_folder:
        readings.append(await asyncio.to_thread(_disk_reading, own_folder))
    return [reading for reading in readings if reading]


def memory_reading(info: dict[str, Any], shard: str, container_limit: int) -> Reading | None:
    """Against whichever limit is nearer. Services leave out what they do not want known."""
    used, readings = info.get("used_memory", 0), []
    if limit := info.get("maxmemory"):
        counted = used - info.get("mem_not_counted_for_evict", 0)
        remedy = f"Play pauses when it is full. Raise its maxmemory, {_KEEP_LESS}"
        is_low = counted >= limit * MAXMEMORY_SHARE
        readings.append(Reading("memory", shard, counted, limit, "its maxmemory", is_low, remedy))
    if limit := min(filter(None, [info.get("total_system_memory"), container_limit]), default=0):
        remedy = f"The system kills it when that runs out. Give the machine more memory, {_KEEP_LESS}"
        # A host who has set a maxmemory that fits has chosen how much of the machine to leave.
        is_low = used >= limit * MACHINE_SHARE and not 0 < info.get("maxmemory", 0) < limit
        readings.append(Reading("memory", shard, used, limit, "its machine's memory", is_low, remedy))
    return fullest(readings) if used and readings else None


def fullest(readings: list[Reading]) -> Reading:
    return max(readings, key=lambda reading: (reading.is_low, reading.share))


async def _memory_info(database: Database, shard: Any) -> dict[str, Any]:
    async def ask(redis: Any) -> Any:
        # Caught here, since the database would log it as a refusal that needs mending.
        with contextlib.suppress(ResponseError):
            return await redis.info("memory", **{"target_nodes": shard} if shard else {})

    with contextlib.suppress(StoreError):
        return dict(await database.call(ask) or {})
    return {}


def _container_limit() -> int:
    try:
        return int(_CONTAINER_LIMIT.read_text())
    except (OSError, ValueError):
        return 0


def _disk_reading(folder: Path) -> Reading | None:
    try:
        used = sum(file.stat().st_size for file in (folder / "appendonlydir").iterdir())
        free = shutil.disk_usage(folder).free
    except OSError:
        return None
    # Redis lets its file grow to twice the size, and then writes a new one before it deletes the old.
    is_low = free < 2 * used + SPARE_DISK_BYTES
    remedy = (
        "Play pauses when that is full, and Redis needs room to rewrite its file. "
        "Free some space there, or move the backups with IMPATIENCE_BACKUP_DIR."
    )
    return Reading("disk", "", used, used + free, "disk that it can have", is_low, remedy)
