"""The stock of seeds in Redis: one list for each kind of deal."""

from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

_ADD = Script.beside(__file__, "add")


class DealStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def take(self, kind: str) -> str | None:
        """A seed that nobody else will get."""
        seed: str | None = await self._database.command("LPOP", self._key(kind))
        return seed

    async def add(self, kind: str, seeds: list[str], capacity: int) -> None:
        await self._database.script(_ADD, [self._key(kind)], capacity, *seeds)

    async def sizes(self, kinds: list[str]) -> list[int]:
        return await self._database.pipeline(lambda steps: [steps.llen(self._key(kind)) for kind in kinds])

    def _key(self, kind: str) -> str:
        return self._database.keys.name("pool", kind)
