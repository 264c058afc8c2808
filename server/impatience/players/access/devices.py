"""A player's devices. Each has a token of its own, and is known by that token's digest.

The first token's digest is also the record's `token` part, the only one that 243c8f3 knows.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from impatience.players import tokens
from impatience.players.access.model import UNKNOWN_USAGE, Usage, device_id, first_usage, shown
from impatience.players.store import PlayerStore, record_script
from impatience.protocol.documents import Credential
from impatience.protocol.refusals import Refusal, require
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

PARTS = ("devices", "signed_out", "links")
MOST_DEVICES = 20
_SIGNED_OUT_REMEMBERED = 100
_SEEN_PRECISION_MS = 3_600_000


def device_script(name: str) -> Script:
    """A script for `DeviceStore.change`. Its own parts and arguments start at 2."""
    return record_script(__file__, "unless_signed_out", name)


_NOTE, _SIGN_OUT = map(device_script, ("note_device", "sign_out"))


@dataclass(frozen=True, slots=True)
class Device:
    player: str
    digest: str


class DeviceStore:
    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database, self._players = database, players

    async def add(self, player: str, user_agent: str) -> str:
        """Return the new device's token."""
        token = tokens.new_token(player)
        await self._note(Device(player, tokens.digest(token)), first_usage(user_agent, self._now()))
        return token

    async def authenticate(self, token: str) -> tuple[Device, Usage] | None:
        if not (player := tokens.claimed_player(token)):
            return None
        device = Device(player, tokens.digest(token))
        name, first, devices = (self._players.key(player, part) for part in ("name", "token", "devices"))
        exists, first_digest, entry = await self._database.pipeline(
            lambda steps: steps.exists(name).get(first).hget(devices, device.digest)
        )
        if exists and entry:
            return device, Usage.model_validate_json(entry)
        return (device, UNKNOWN_USAGE) if exists and tokens.matches(token, first_digest or "") else None

    async def note_use(self, device: Device, before: Usage | None, user_agent: str) -> None:
        """`before` is None for a new guest's device."""
        usage = first_usage(user_agent, now := self._now())
        if before:
            if before.seen_at and now - before.seen_at < _SEEN_PRECISION_MS:
                return
            usage.added_at = before.added_at
        with contextlib.suppress(StoreError):  # A Redis that is full must still let players in.
            await self._note(device, usage)

    async def of_player(self, player: str) -> list[Credential]:
        """The latest used first."""
        first, devices = (self._players.key(player, part) for part in ("token", "devices"))
        first_digest, entries = await self._database.pipeline(lambda steps: steps.get(first).hgetall(devices))
        usages = {first_digest: UNKNOWN_USAGE} if first_digest else {}
        usages |= {digest: Usage.model_validate_json(entry) for digest, entry in entries.items()}
        listed = [shown(device_id(digest), usage) for digest, usage in usages.items()]
        return sorted(listed, key=lambda each: -(each.seen_at or 0))

    async def sign_out(self, asker: Device, wanted: str | None) -> None:
        """The device with that id, or else all but the one that asks. Their one-time links go too."""
        parts = ["devices", "token", "links"]
        await self.change(_SIGN_OUT, asker, parts, wanted or "", _SIGNED_OUT_REMEMBERED)
        await self._players.announce_change(asker.player)

    async def signed_out(self, players: Sequence[str]) -> dict[str, list[str]]:
        """The digests of each player's devices that were signed out, which is more than being unknown."""
        keys = [self._players.key(player, "signed_out") for player in players]
        lists = await self._database.pipeline(lambda steps: [steps.lrange(key, 0, -1) for key in keys])
        return dict(zip(players, lists, strict=True))

    async def is_signed_out(self, device: Device) -> bool:
        return device.digest in (await self.signed_out([device.player]))[device.player]

    async def change(self, script: Script, asker: Device, parts: Sequence[str], *args: str | int) -> Any:
        """Run a `device_script` on its player's record. Refuses a device that was signed out."""
        answer = await self._players.change(script, asker.player, ["signed_out", *parts], asker.digest, *args)
        require(answer != "signed_out", Refusal.SIGNED_OUT)
        return answer

    async def _note(self, device: Device, usage: Usage) -> None:
        if idlest := await self.change(_NOTE, device, ["devices"], usage.model_dump_json(), MOST_DEVICES):
            await self.sign_out(device, idlest)

    def _now(self) -> int:
        return self._database.clock.now()
