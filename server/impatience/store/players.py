"""Guest identities. Only a hash of each token is stored."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field

from impatience.protocol.codes import is_id
from impatience.store.database import Database

FIRST_VISIT_TTL = 7 * 86_400
"""A guest who never comes back and never enters a room is kept for at most this many seconds."""


@dataclass(slots=True)
class Guest:
    id: str
    name: str
    token: str = field(repr=False)


class PlayerStore:
    def __init__(self, database: Database, ttl: int) -> None:
        self._database, self._keys, self._ttl = database, database.keys, ttl

    async def create(self, player: str, name: str) -> Guest:
        guest = Guest(player, name, f"{player}.{secrets.token_urlsafe(24)}")
        ttl = min(self._ttl, FIRST_VISIT_TTL)
        await self._database.call(
            lambda redis: (
                redis.pipeline(transaction=False)
                .set(self._keys.player(player, "name"), name, ex=ttl)
                .set(self._keys.player(player, "token"), _digest(guest.token), ex=ttl)
                .execute()
            )
        )
        return guest

    async def find(self, token: str) -> Guest | None:
        player = token.partition(".")[0]
        if not is_id(player):
            return None
        name, digest = await self._database.get_many(self._identity_keys(player))
        if name is None or digest is None or not hmac.compare_digest(digest, _digest(token)):
            return None
        return Guest(player, name, token)

    async def keep(self, player: str) -> None:
        """Start the guest's lifetime afresh."""
        name, token = self._identity_keys(player)
        await self._database.call(
            lambda redis: (
                redis.pipeline(transaction=False).expire(name, self._ttl).expire(token, self._ttl).execute()
            )
        )

    async def rename(self, player: str, name: str) -> None:
        await self._database.command("SET", self._keys.player(player, "name"), name, "XX", "KEEPTTL")

    async def delete(self, player: str) -> None:
        await self._database.command("DEL", *self._identity_keys(player))

    def _identity_keys(self, player: str) -> list[str]:
        return [self._keys.player(player, "name"), self._keys.player(player, "token")]


def _digest(token: str) -> str:
    # A token is 192 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()
