"""The pool of secret seeds that are proved winnable, one list for each variant and grade."""

from typing import Any

from impatience.runtime.storage.database import Database, Script

_ADD = Script.load("add")


class DealStore:
    def __init__(self, database: Database) -> None:
        self._database, self._keys = database, database.keys

    async def take(self, kind: str) -> str | None:
        """A seed that nobody else will get."""
        seed: str | None = await self._database.command("LPOP", self._keys.pool(kind))
        return seed

    async def add(self, kind: str, seeds: list[str], capacity: int) -> None:
        await self._database.script(_ADD, [self._keys.pool(kind)], capacity, *seeds)

    async def sizes(self, kinds: list[str]) -> list[int]:
        async def read(redis: Any) -> Any:
            steps = redis.pipeline(transaction=False)
            for kind in kinds:
                steps.llen(self._keys.pool(kind))
            return await steps.execute()

        return list(await self._database.call(read))
