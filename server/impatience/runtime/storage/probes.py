"""Whether every shard of a cluster takes writes."""

import asyncio
from itertools import chain, count

from impatience.runtime.errors import StoreError
from impatience.runtime.storage import connect
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

_PROBE = Script.beside(__file__, "probe")
_SILENT = "no answer in time"


class ShardProbes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._keys: dict[str, str] = {}
        """For each shard's primary, a key in one of its slots."""
        self._awaited: set[str] = set()

    async def check(self, *, even_if_single: bool = False) -> None:
        """Raises `StoreError`, naming a shard that failed. A heartbeat shows as much of a single Redis."""
        if even_if_single or self._database.is_cluster:
            await self._database.call(self._choose_keys)
            probes = (self._probe(server, key) for server, key in self._keys.items())
            for outcome in await asyncio.gather(*probes, return_exceptions=True):
                if outcome:
                    raise outcome

    def describe_silence(self) -> str:
        """For a check that is overdue: which shards have not answered it."""
        causes = {self._naming(server, _SILENT) for server in self._awaited}
        return "; ".join(sorted(causes)) or _SILENT

    async def _choose_keys(self, _: object) -> None:
        database = self._database
        wanted = await database.primaries()
        chosen: dict[str, str] = {}
        for key in chain(self._keys.values(), (database.keys.name(f"probe:{n}") for n in count())):
            chosen.setdefault(database.server_of(key), key)
            if chosen.keys() >= wanted:
                self._keys = chosen
                return

    async def _probe(self, server: str, key: str) -> None:
        self._awaited.add(server)
        try:
            if self._database.replication:
                # Writes that wait go round the client that finds a successor.
                await self._database.locate(key)
            await self._database.script(_PROBE, [key])
        except StoreError as error:
            if not self._database.is_cluster:
                raise
            raise StoreError(self._naming(server, str(error))) from error
        finally:
            self._awaited.discard(server)

    def _naming(self, server: str, cause: str) -> str:
        return f"the shard at {connect.address_of(server)}: {cause}"
