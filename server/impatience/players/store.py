"""Guest identities. Only a hash of each token is stored."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from impatience.protocol.codes import is_id
from impatience.protocol.refusals import ForgottenError, RefusedError
from impatience.protocol.text import FORMER_PLAYER
from impatience.runtime.storage.database import Database, Script

_KEEP, _RENAME, _TRAIL = map(Script.load, ("renew", "rename", "references"))

FIRST_VISIT_TTL = 7 * 86_400
"""A guest who never comes back and never enters a room is kept for at most this many seconds."""

_PARTS = ("name", "token", "played", "leagues", "won", "attempts", "recent", "best")
"""The keys that live exactly as long as their player."""


@dataclass(slots=True)
class Guest:
    id: str
    name: str
    token: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Trail:
    """Where a player may appear outside their own keys."""

    days: list[date]
    leagues: list[str]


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
        name, digest = await self._database.get_many(self._parts(player, "name", "token"))
        if name is None or digest is None or not hmac.compare_digest(digest, _digest(token)):
            return None
        return Guest(player, name, token)

    async def exists(self, player: str) -> bool:
        return bool(await self._database.command("EXISTS", self._keys.player(player, "name")))

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        """Names are stored nowhere else but in rooms, so that a change or a deletion shows everywhere."""
        wanted = list(set(players))
        names = await self._database.get_many([self._keys.player(player, "name") for player in wanted])
        return {player: name or FORMER_PLAYER for player, name in zip(wanted, names, strict=True)}

    async def keep(self, guest: Guest) -> None:
        """Start the guest's lifetime afresh, and learn of a rename or deletion that was made elsewhere."""
        name = await self._database.script(_KEEP, self._parts(guest.id, *_PARTS), self._ttl)
        if name is None:
            raise ForgottenError
        guest.name = name

    async def rename(self, guest: Guest, name: str) -> None:
        outcome = await self._database.script(_RENAME, self._parts(guest.id, "name", "locked"), name)
        if outcome == "gone":
            raise ForgottenError
        if outcome == "locked":
            raise RefusedError("not_allowed", "The operator removed your name. You cannot change it for now.")
        guest.name = name

    async def impose_name(self, player: str, name: str, locked_seconds: int) -> bool:
        """Replace a player's name, and lock it for a while. False if there is no such player."""
        keys = self._parts(player, "name", "locked")
        return bool(await self._database.script(_RENAME, keys, name, locked_seconds) == "done")

    async def trail(self, player: str) -> Trail:
        return await self._trail(player)

    async def delete(self, player: str) -> Trail:
        """Delete all the player's own keys at once, and give the trail as it stood at that moment."""
        return await self._trail(player, *_PARTS, "locked")

    async def _trail(self, player: str, *to_delete: str) -> Trail:
        keys = self._parts(player, "played", "leagues", *to_delete)
        days, leagues = await self._database.script(_TRAIL, keys)
        return Trail(list(map(date.fromisoformat, days)), leagues)

    def _parts(self, player: str, *parts: str) -> list[str]:
        return [self._keys.player(player, part) for part in parts]


def _digest(token: str) -> str:
    # A token is 192 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()
