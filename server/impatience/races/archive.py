"""The records of finished races, which outlive their rooms."""

from pydantic import BaseModel

from impatience.players.store import PlayerStore
from impatience.protocol.codes import is_id
from impatience.protocol.documents import RaceRecord
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.text import numbered
from impatience.races.model import DailyDeal, seed_is_public
from impatience.runtime.storage.database import Database


class _Stored(BaseModel):
    record: RaceRecord | None = None
    """Missing until every run has ended."""
    daily: DailyDeal | None = None


class RaceArchive:
    def __init__(self, database: Database, players: PlayerStore, *, race_ttl: int, room_ttl: int) -> None:
        self._database, self._players = database, players
        self._race_ttl, self._room_ttl = race_ttl, room_ttl

    async def reserve(self, race: str) -> None:
        """Note that a race exists, so that asking for its record is too early rather than a mistake."""
        await self._database.command("SET", self._key(race), "{}", "NX", "EX", self._room_ttl)

    async def save(self, record: RaceRecord, daily: DailyDeal | None) -> None:
        """People's names are looked up on reading instead, so that a rename or deletion reaches them."""
        runs = [run if run.bot else run.model_copy(update={"name": ""}) for run in record.players]
        stored = _Stored(record=record.model_copy(update={"players": runs}), daily=daily)
        # A daily's retention runs from when it can first be seen.
        secret_ms = max(daily.public_at - self._database.clock.now(), 0) if daily else 0
        await self._database.command(
            "SET", self._key(record.race), stored.model_dump_json(), "PX", self._race_ttl * 1000 + secret_ms
        )

    async def public_record(self, race: str) -> RaceRecord:
        """The one way to a race's record: replays, ghosts and reviews all start here."""
        text = await self._database.command("GET", self._key(race)) if is_id(race) else None
        require(text is not None, Refusal.NO_SUCH_RACE)
        stored = _Stored.model_validate_json(text or "")
        if stored.record is None:
            raise RefusedError(Refusal.RACE_STILL_SECRET)
        require(seed_is_public(stored.daily, self._database.clock.now()), Refusal.DAILY_STILL_SECRET)
        runs = stored.record.players
        names = await self._players.names(run.player for run in runs if not run.name)
        for run in runs:
            run.name = run.name or numbered(names[run.player], [other.name for other in runs])
        return stored.record

    def _key(self, race: str) -> str:
        return self._database.keys.name(f"race:{race}")
