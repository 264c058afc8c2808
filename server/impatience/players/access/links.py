"""One-time links, which sign one more device in. A link's secret looks like a token, but cannot say hello."""

from impatience.players import tokens
from impatience.players.access.devices import Device, DeviceStore, device_script
from impatience.players.store import PlayerStore
from impatience.runtime.storage.database import Database

DEVICE_LINK_SECONDS = 600
_MOST_LINKS = 5

_ADD = device_script("add_link")


class LinkStore:
    def __init__(self, database: Database, players: PlayerStore, devices: DeviceStore) -> None:
        self._database, self._players, self._devices = database, players, devices

    async def issue(self, asker: Device, seconds: int) -> str:
        """Return the secret."""
        secret, now = tokens.new_token(asker.player), self._database.clock.now()
        expires_at = now + 1000 * seconds
        await self._devices.change(
            _ADD, asker, ["links"], tokens.digest(secret), expires_at, now, _MOST_LINKS
        )
        return secret

    async def issue_for_operator(self, player: str, seconds: int) -> str:
        return await self.issue(Device(player, "operator"), seconds)

    async def owner_of(self, secret: str) -> str | None:
        if not (player := tokens.claimed_player(secret)):
            return None
        expires_at = await self._database.command("ZSCORE", self._key(player), tokens.digest(secret))
        return player if expires_at and float(expires_at) > self._database.clock.now() else None

    async def use_up(self, player: str, secret: str) -> bool:
        """False if another device was first."""
        return bool(await self._database.command("ZREM", self._key(player), tokens.digest(secret)))

    def _key(self, player: str) -> str:
        return self._players.key(player, "links")
