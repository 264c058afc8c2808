"""Limits the wrong recovery codes from each address. Unlike other limits, all nodes count it together."""

from impatience.players import tokens
from impatience.protocol.refusals import Refusal, require
from impatience.runtime.config import Config
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

_COUNT = Script.beside(__file__, "count_attempt")


class Throttle:
    def __init__(self, database: Database, config: Config) -> None:
        self._database, self._config = database, config

    async def spend(self, address: str) -> None:
        """Call this before the code is looked at, so that guesses which come together are all counted."""
        require(await self._count(address, 1), Refusal.TOO_MANY_WRONG_RECOVERY_CODES)

    async def refund(self, address: str) -> None:
        await self._count(address, -1)

    async def _count(self, address: str, change: int) -> bool:
        if not self._config.rate_limits:
            return True
        key = self._database.keys.name(f"guesses:{tokens.digest(address)[:24]}")
        return bool(
            await self._database.script(_COUNT, [key], change, self._config.wrong_recovery_codes_per_hour)
        )
