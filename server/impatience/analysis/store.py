"""Reviews that have been made, so that every node gives the same estimates and spends its search once."""

from pydantic import ValidationError

from impatience.protocol import replies
from impatience.protocol.documents import RunRecord
from impatience.runtime.storage.database import Database

KEPT_SECONDS = 86_400


class ReviewStore:
    """It guards no secret. Open the race's record first."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, race: str, run: RunRecord) -> replies.Review | None:
        text = await self._database.command("GET", self._key(race, run))
        try:
            return replies.Review.model_validate_json(text) if text else None
        except ValidationError:
            return None  # A node of another release wrote it.

    async def save(self, run: RunRecord, review: replies.Review) -> None:
        key = self._key(review.race, run)
        await self._database.command("SET", key, review.model_dump_json(), "EX", KEPT_SECONDS)

    def _key(self, race: str, run: RunRecord) -> str:
        # A run can end a second time, and differently, after Redis has lost data.
        return self._database.keys.name(f"race:{race}", "review", run.player, str(run.ended_ms))
