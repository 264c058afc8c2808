"""Recovery codes. Only a code's digest is stored: in its player's record, and as a key that leads there."""

from impatience.players import tokens
from impatience.players.access.devices import Device, DeviceStore, device_script
from impatience.players.store import RECOVERY, PlayerStore
from impatience.protocol.codes import compact, new_code
from impatience.runtime.config import DAY
from impatience.runtime.storage.database import Database

_GROUPS, _GROUP_LENGTH = 5, 4
"""That makes 92 random bits, which is too many to try even against a fast hash."""

_REPLACE = device_script("replace_code")


class RecoveryCodes:
    references_part = RECOVERY
    """A set with one entry, "<digest> <when it was made>"."""

    def __init__(self, database: Database, players: PlayerStore, devices: DeviceStore) -> None:
        self._database, self._players, self._devices = database, players, devices

    async def replace(self, asker: Device) -> str:
        code = "-".join(new_code(_GROUP_LENGTH) for _ in range(_GROUPS))
        digest = tokens.digest(compact(code))
        # The key is on another shard than the record. It expires unless the record comes to name it.
        await self._database.command("SET", self._key(digest), asker.player, "EX", DAY)
        before = await self._devices.change(
            _REPLACE, asker, [RECOVERY], f"{digest} {self._database.clock.now()}"
        )
        await self._database.command("PERSIST", self._key(digest))
        await self.erase(asker.player, [before] if before else [])
        await self._players.visit(asker.player)
        return code

    async def owner_of(self, typed: str) -> str | None:
        digest = tokens.digest(compact(typed))
        player: str | None = await self._database.command("GET", self._key(digest))
        return player if player and digest in await self._made_at_by_digest(player) else None

    async def made_at(self, player: str) -> int | None:
        return next(iter((await self._made_at_by_digest(player)).values()), None)

    async def erase(self, player: str, references: list[str]) -> None:
        for entry in references:
            await self._database.command("DEL", self._key(entry.split()[0]))

    async def _made_at_by_digest(self, player: str) -> dict[str, int]:
        entries = await self._database.command("SMEMBERS", self._players.key(player, RECOVERY))
        return {digest: int(made_at) for digest, made_at in map(str.split, entries)}

    def _key(self, digest: str) -> str:
        return self._database.keys.name(f"recovery:{digest}")
