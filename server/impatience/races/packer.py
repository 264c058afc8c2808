"""Packs, in the background, the records that were stored plain: by 243c8f3, or while one of its nodes ran."""

import asyncio
import logging

from impatience.races.archive import RaceArchive, Version
from impatience.races.packed import as_packed
from impatience.runtime.chores import Chores
from impatience.runtime.runtime import Runtime
from impatience.runtime.storage import formats
from impatience.runtime.storage.database import Database

log = logging.getLogger(__name__)

TURN_SECONDS = 60
"""A node that dies during a pass is replaced after this long."""
PASS_EVERY_SECONDS = 86_400
_NOTE_SECONDS = 2
_PAUSE_SECONDS = 0.01
"""After each record, which leaves Redis and its disk to the players."""


def turn_key(database: Database) -> str:
    """No pass begins while this exists."""
    return database.keys.name("format", "packer")


class RecordPacker:
    def __init__(self, runtime: Runtime, archive: RaceArchive, chores: Chores) -> None:
        self._runtime, self._archive, self._chores = runtime, archive, chores
        self._database, self._turn_key = runtime.database, turn_key(runtime.database)

    def start(self) -> None:
        tasks, health = self._runtime.tasks, self._runtime.health
        tasks.repeat(lambda: formats.note_released_nodes(self._database, health.alive), _NOTE_SECONDS)
        tasks.repeat(self._wait_and_pack, 0)

    async def pack_all(self) -> None:
        """One node at a time does this, once a day. A pass that cannot be finished is soon begun again."""
        database, count = self._database, 0
        if not await database.command("SET", self._turn_key, 1, "NX", "EX", TURN_SECONDS):
            return
        async for race, version in self._archive.all_records():
            if not version.is_packed:
                if not await self._pack(race, version):
                    return
                count += 1
                await database.command("EXPIRE", self._turn_key, TURN_SECONDS)
                await asyncio.sleep(_PAUSE_SECONDS)
        await database.command("SET", self._turn_key, 1, "EX", PASS_EVERY_SECONDS)
        if count:
            log.info("Earlier records have been packed", extra={"records": count})

    async def _wait_and_pack(self) -> None:
        await asyncio.sleep(TURN_SECONDS)  # First, so that nodes which start together have met.
        await self.pack_all()

    async def _pack(self, race: str, version: Version) -> bool:
        """False if it is too soon to pack anything."""
        if not await formats.may_pack(self._database):
            return False
        async with self._chores.turn("packer") as worker:
            if text := await self._archive.read(race, version):
                try:
                    await self._archive.replace(race, version, await worker.run(as_packed, text))
                except ValueError as error:
                    log.warning("A record is left as it is", extra={"race": race, "cause": str(error)})
        return True
