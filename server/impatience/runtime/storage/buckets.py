"""Buckets: the hash tags that rooms are spread over.

A bucket's rooms share a few keys, such as their deadlines, so that one script can change a room and those
keys together even on a cluster. Work that is waiting is found by visiting each bucket, never each room.

There are two sets, and a code has a bucket in each. Few buckets make for large batches, so rooms go into the
narrow set until the data is widened. Both are part of the stored format.
"""

import asyncio
import contextlib
import functools
import random
from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

from redis.crc import key_slot

from impatience.runtime.errors import StoreError
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.keys import Keys
from impatience.runtime.storage.script import Script

NARROW, WIDE = 64, 4096
"""The number of buckets in each set."""
SWEPT_AT_ONCE = 128

CLAIM_DUE = Script.beside(__file__, "claim_due")


def bucket_of(code: str, wide: bool) -> str:
    return _bucket(crc32(code.encode()) % (WIDE if wide else NARROW), wide)


@functools.cache
def all_buckets(wide: bool) -> tuple[str, ...]:
    """One set, in the order of its slots."""
    return tuple(sorted((_bucket(number, wide) for number in range(WIDE if wide else NARROW)), key=slot_of))


def slot_of(bucket: str) -> int:
    return key_slot(bucket.encode())


def _bucket(number: int, wide: bool) -> str:
    # A slot is a CRC, which is linear. Spelt just so, the wide buckets fall one in every four slots.
    return f"{number:04o}-w" if wide else f"b{number}"


def bucket_keys(keys: Keys, buckets: Sequence[str], *parts: str) -> list[str]:
    return [keys.name(bucket, *parts) for bucket in buckets]


class Sweep:
    """Goes round the buckets' keys of one name, at a cost that does not grow with their number.

    One step takes in all the narrow buckets. The wide ones take many steps, and each node begins at a place
    of its own, so the more nodes there are, the sooner one of them comes by.
    """

    def __init__(self, database: Database, part: str) -> None:
        self._database, self._part = database, part
        self._next = random.randrange(WIDE)

    async def step(self, probe: Callable[[Any, str], object]) -> list[str]:
        """The next keys that may hold work, for `collect`.

        A sharded Redis needs a call for each. So there `probe` adds a command for each key to a pipeline,
        which takes one connection to each server, and only keys for which that answers with something count.
        """
        keys = bucket_keys(self._database.keys, self._next_buckets(), self._part)
        if self._database.is_sharded:
            with contextlib.suppress(StoreError):
                found = await self._database.pipeline(lambda steps: [probe(steps, key) for key in keys])
                return [key for key, has_work in zip(keys, found, strict=True) if has_work]
        return keys

    def _next_buckets(self) -> Sequence[str]:
        if not self._database.is_wide:
            return all_buckets(wide=False)
        ring, first = all_buckets(wide=False) + all_buckets(wide=True), self._next
        self._next = (first + SWEPT_AT_ONCE) % len(ring)
        return [ring[index % len(ring)] for index in range(first, first + SWEPT_AT_ONCE)]


async def collect(database: Database, script: Script, keys: list[str], *args: str | int) -> list[Any]:
    """Run a script over keys of many buckets, and join the lists that it answers with."""
    if not database.is_sharded:
        return list(await database.script(script, keys, *args))

    async def visit(key: str) -> list[Any]:
        try:
            return list(await database.script(script, [key], *args))
        except StoreError:
            return []  # One shard that is down must not hold up the work on the others.

    return [item for items in await asyncio.gather(*map(visit, keys)) for item in items]
