"""Buckets: a fixed set of hash tags that rooms are spread over.

A bucket's rooms share a few keys, such as their deadlines, so that one script can change a room and those
keys together even on a cluster. Work that is waiting is found by visiting each bucket, never each room.
"""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any
from zlib import crc32

from impatience.runtime.errors import StoreError
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.keys import Keys
from impatience.runtime.storage.script import Script

BUCKETS = 64
"""Part of the stored format."""

CLAIM_DUE = Script.beside(__file__, "claim_due")


def bucket_of(code: str) -> int:
    return crc32(code.encode()) % BUCKETS


def bucket_key(keys: Keys, bucket: int, *parts: str) -> str:
    return keys.name(f"b{bucket}", *parts)


async def collect(
    database: Database, part: str, probe: Callable[[Any, str], object], script: Script, *args: str | int
) -> list[Any]:
    """Run a script over every bucket's key of this name, and join the lists that it answers with.

    A sharded Redis needs a call for each bucket. So there `probe` first adds a command for each key to a
    pipeline, which takes one connection to each server, and only keys for which that answers with something
    are visited.
    """
    keys = [bucket_key(database.keys, bucket, part) for bucket in range(BUCKETS)]
    if not database.is_sharded:
        return list(await database.script(script, keys, *args))

    def probe_all(pipeline: Any) -> None:
        for key in keys:
            probe(pipeline, key)

    with contextlib.suppress(StoreError):
        keys = [key for key, found in zip(keys, await database.pipeline(probe_all), strict=True) if found]

    async def visit(key: str) -> list[Any]:
        try:
            return list(await database.script(script, [key], *args))
        except StoreError:
            return []  # One shard that is down must not hold up the work on the others.

    return [item for items in await asyncio.gather(*map(visit, keys)) for item in items]
