"""Notices that wait to be sent. Whoever has news only writes here, so no service can delay play."""

from impatience.runtime.config import DAY
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script
from impatience.webhooks.model import Notice

CLAIM_MS = 30_000
_CLAIMED_AT_ONCE = 16
_POST, _CLAIM, _SETTLE = (Script.beside(__file__, name) for name in ("post", "claim", "settle"))


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database, self._clock = database, database.clock
        self._due, self._notices, self._seen, self._resting = (
            database.keys.name("webhooks", part) for part in ("due", "notices", "seen", "resting")
        )

    async def post(self, club: str, event: str, notice: Notice) -> None:
        """It takes effect once for each `event`."""
        now, keys = self._clock.now(), [self._due, self._notices, self._seen]
        await self._database.script(
            _POST, keys, f"{club} {event}", notice.model_dump_json(), now, now - 1000 * DAY
        )

    async def claim(self) -> dict[str, Notice]:
        """By their ids, which start with the club's code."""
        now, keys = self._clock.now(), [self._due, self._notices, self._resting]
        claimed = await self._database.script(_CLAIM, keys, now, now + CLAIM_MS, _CLAIMED_AT_ONCE)
        return {id_: Notice.model_validate_json(text) for id_, text in claimed}

    async def settle(self, id_: str, notice: Notice, rest_ms: int, retry_ms: int | None) -> None:
        now, keys = self._clock.now(), [self._due, self._notices, self._resting]
        retry_at = "" if retry_ms is None else now + retry_ms
        await self._database.script(_SETTLE, keys, id_, now + rest_ms, retry_at, notice.model_dump_json())
