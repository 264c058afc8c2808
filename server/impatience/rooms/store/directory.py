"""Ways to find a room other than by its code: its watch code, and the public list."""

from typing import Any

from impatience.protocol.documents import Listing
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

_LISTED = Script.beside(__file__, "listed")

LISTING_MS = 60_000
"""A listing that no node renews for this long is dropped."""
_MOST_LISTED = 50
LISTINGS_TOPIC = "listed"


class RoomDirectory:
    def __init__(self, database: Database, room_ttl: int) -> None:
        self._database, self._room_ttl = database, room_ttl
        self._order = database.keys.name("listed", "order")
        self._listings = database.keys.name("listed", "rooms")

    async def set_watch_code(self, watch_code: str, code: str) -> bool:
        """Point a watch code at its room, for longer than the room can sit idle. False if it is another's."""
        key, ttl = self._watch_key(watch_code), 2 * self._room_ttl
        _, owner, _ = await self._database.pipeline(
            lambda steps: steps.set(key, code, nx=True, ex=ttl).get(key).expire(key, ttl)
        )
        return bool(owner == code)

    async def room_of(self, watch_code: str) -> str | None:
        code: str | None = await self._database.command("GET", self._watch_key(watch_code))
        return code

    async def set_listing(self, code: str, listing: Listing | None) -> None:
        def write(steps: Any) -> None:
            if listing is None:
                steps.zrem(self._order, code).hdel(self._listings, code)
            else:
                steps.zadd(self._order, {code: self._database.clock.now()})
                steps.hset(self._listings, code, listing.model_dump_json())
                steps.pexpire(self._order, LISTING_MS).pexpire(self._listings, LISTING_MS)

        await self._database.pipeline(write)
        await self._database.announce(LISTINGS_TOPIC)

    async def listings(self) -> list[Listing]:
        stale = self._database.clock.now() - LISTING_MS
        stored = await self._database.script(_LISTED, [self._order, self._listings], stale, _MOST_LISTED)
        return [Listing.model_validate_json(listing) for listing in stored if listing]

    def _watch_key(self, watch_code: str) -> str:
        return self._database.keys.name(f"watch:{watch_code}")
