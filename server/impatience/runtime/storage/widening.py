"""The one-way step from narrow buckets to wide ones, and when a cluster needs it.

It moves no room. It sets one key, which says where new rooms go, and which a backup carries with them.
"""

import logging
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping

from impatience.runtime.errors import StartupError
from impatience.runtime.storage import formats
from impatience.runtime.storage.buckets import NARROW, WIDE, all_buckets, slot_of
from impatience.runtime.storage.database import Database

log = logging.getLogger(__name__)

CHECK_SECONDS = 10
_ADVICE_SECONDS = 600
_TOO_UNEVEN = 1.5


async def widen(database: Database) -> None:
    """Have new rooms go into the wide buckets. Raises `StartupError` if a node could not follow."""
    if not await formats.may_pack(database):  # This raises the format, which keeps that release out.
        raise StartupError(
            "a node of the first release is running, or was in the last ten minutes, and would not find "
            "new rooms. Upgrade every node first. Nothing was changed."
        )
    await database.command("SET", _key(database), WIDE)
    database.is_wide = True


async def is_wide(database: Database) -> bool:
    """Asks Redis, unless it is known to be."""
    if not database.is_wide and await database.command("EXISTS", _key(database)):
        database.is_wide = True
    return database.is_wide


def _key(database: Database) -> str:
    return database.keys.name("buckets")


def unevenness(shards: Mapping[tuple[int, int], object], wide: bool) -> float:
    """The busiest shard's buckets, over an even share. `shards` has the owner of each range of slots."""
    slots = [slot_of(bucket) for bucket in all_buckets(wide)]
    held: Counter[object] = Counter()
    for (first, last), shard in shards.items():
        held[shard] += bisect_right(slots, last) - bisect_left(slots, first)
    return max(held.values()) * len(held) / len(slots)


async def advice_on_width(database: Database) -> str | None:
    """What to tell the host of a cluster that has outgrown the narrow buckets."""
    if not database.is_cluster or await is_wide(database):
        return None
    shards = {slots: owner["primary"] for slots, owner in (await database.command("CLUSTER SLOTS")).items()}
    narrow = unevenness(shards, wide=False)
    # Slots that are shared out unevenly, as while a shard is added, are no fault of the buckets.
    if narrow < _TOO_UNEVEN or narrow < _TOO_UNEVEN * unevenness(shards, wide=True):
        return None
    return (
        f"The cluster has outgrown its {NARROW} buckets: one shard gets {narrow:.1f} times its share of "
        f"rooms. Run `impatience widen` to spread new rooms over {WIDE:,}."
    )


class WidthWatch:
    """Keeps a node up with a widening, and has it ask for one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._advise_at = 0.0

    async def check(self) -> None:
        if await is_wide(self._database):
            await self._database.command("SETNX", _key(self._database), WIDE)  # A failover may have lost it.
        elif time.monotonic() >= self._advise_at:
            self._advise_at = time.monotonic() + _ADVICE_SECONDS
            if advice := await advice_on_width(self._database):
                log.warning(advice)
