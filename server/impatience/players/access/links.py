"""One-time links, which sign one more device in. A link's secret looks like a token, but cannot say hello."""

from impatience.players import tokens
from impatience.players.access.devices import Device, DeviceStore, device_script
from impatience.players.store import PlayerStore
from impatience.runtime.storage.database import Database

DEVICE_LINK_SECONDS = 600
_MOST_LINKS = 5
_NO_DEVICE = "operator"

_ADD = device_script("add_link")


class LinkStore:
    def __init__(self, database: Database, players: PlayerStore, devices: DeviceStore) -> None:
        self._database, self._players, self._devices = database, players, devices

    async def issue(self, asker: Device, seconds: int) -> str:
        """Return the secret."""
        secret = tokens.new_token(asker.player)
        await self._add(asker, secret, seconds)
        return secret

    async def issue_for_operator(self, player: str, seconds: int) -> str:
        return await self.issue(Device(player, _NO_DEVICE), seconds)

    async def owner_of(self, secret: str, guest: str, *, use_up: bool) -> str | None:
        """A used link stays good for a while for the `guest` who used it, whose answer may have been lost."""
        if not (tokens.is_well_formed(secret) and (player := tokens.claimed_player(secret))):
            return None
        key, theirs = self._key(player), f"{secret} {guest}"
        expiries = await self._database.command("ZMSCORE", key, tokens.digest(secret), tokens.digest(theirs))
        is_unused, is_theirs = (float(at or 0) > self._database.clock.now() for at in expiries)
        if is_unused and use_up:
            if not await self._database.command("ZREM", key, tokens.digest(secret)):
                return None  # Another device was first.
            await self._add(Device(player, _NO_DEVICE), theirs, DEVICE_LINK_SECONDS)
        return player if is_unused or is_theirs else None

    async def _add(self, asker: Device, secret: str, seconds: int) -> None:
        now = self._database.clock.now()
        await self._devices.change(
            _ADD, asker, ["links"], tokens.digest(secret), now + 1000 * seconds, now, _MOST_LINKS
        )

    def _key(self, player: str) -> str:
        return self._players.key(player, "links")
