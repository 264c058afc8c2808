"""Going through the keys, on every shard, without holding Redis up."""

from collections.abc import AsyncIterator
from typing import Any

from impatience.runtime.storage.database import Database

_KEYS_PER_CALL = 500


async def scan(database: Database, pattern: str, kind: str | None = None) -> AsyncIterator[str]:
    """The names that match, of any type or of one. A name can come twice."""

    async def begin(redis: Any) -> Any:
        return redis.scan_iter(pattern, count=_KEYS_PER_CALL, _type=kind)

    names = await database.call(begin)
    while name := await database.call(lambda _: anext(names, None)):
        yield name
