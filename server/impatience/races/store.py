"""The records of finished races, which outlive their rooms."""

from pydantic import BaseModel

from impatience.protocol.codes import is_id
from impatience.protocol.documents import RaceRecord
from impatience.rooms.model.events import Daily
from impatience.runtime.storage.database import Database


class Archived(BaseModel):
    """What is known of a race. Its record is missing until every run has ended."""

    record: RaceRecord | None = None
    daily: Daily | None = None


class RaceArchive:
    def __init__(self, database: Database, ttl: int, room_ttl: int) -> None:
        self._database, self._keys, self._ttl, self._room_ttl = database, database.keys, ttl, room_ttl

    async def announce(self, race: str) -> None:
        """Note that a race exists, so that asking for it is too early rather than a mistake."""
        await self._database.command("SET", self._keys.race(race), "{}", "NX", "EX", self._room_ttl)

    async def save(self, record: RaceRecord, daily: Daily | None) -> None:
        # A daily's retention runs from when it can first be seen.
        secret_for = max(daily.public_at - self._database.clock.now(), 0) if daily else 0
        archived = Archived(record=record, daily=daily).model_dump_json()
        await self._database.command(
            "SET", self._keys.race(record.race), archived, "PX", self._ttl * 1000 + secret_for
        )

    async def find(self, race: str) -> Archived | None:
        stored = await self._database.command("GET", self._keys.race(race)) if is_id(race) else None
        return None if stored is None else Archived.model_validate_json(stored)
