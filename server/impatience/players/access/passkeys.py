"""Adding, using and removing passkeys. A challenge is good once, on the connection that asked for it."""

import asyncio
import importlib
import secrets
from typing import TYPE_CHECKING, Any

from impatience.gateway.session import Gateway, Session
from impatience.players.access.devices import Device, DeviceStore, device_script
from impatience.players.access.model import StoredPasskey, first_usage, shown
from impatience.players.store import PASSKEYS, RECOVERY, PlayerStore, record_script
from impatience.protocol.codes import is_id
from impatience.protocol.documents import Credential
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.storage.database import Database

if TYPE_CHECKING:
    from impatience.players.access.ceremonies import Json

MOST_PASSKEYS = 10
_CHALLENGE_MS = 600_000

_ADD, _REMOVE = map(device_script, ("add_passkey", "remove_passkey"))
_USE = record_script(__file__, "use_passkey")


async def _load_library() -> None:
    """It is slow to import, so that waits for the first passkey, and keeps off the event loop."""
    await asyncio.to_thread(importlib.import_module, "impatience.players.access.ceremonies")


class Passkeys:
    def __init__(
        self, gateway: Gateway, database: Database, players: PlayerStore, devices: DeviceStore
    ) -> None:
        self._database, self._players, self._devices = database, players, devices
        self._guest_ttl = gateway.runtime.config.guest_ttl
        self._challenges: dict[Session, tuple[bytes, int]] = {}
        gateway.on_session_end.append(self._forget_challenge)

    async def options(self, session: Session, *, to_add: bool) -> "Json":
        origin = _origin_of(session)
        await _load_library()
        from impatience.players.access import ceremonies

        challenge = secrets.token_bytes(32)
        self._challenges[session] = challenge, self._database.clock.now() + _CHALLENGE_MS
        if not to_add:
            return ceremonies.request_options(origin, challenge)
        known = await self._stored(session.player)
        require(len(known) < MOST_PASSKEYS, Refusal.TOO_MANY_PASSKEYS, most=MOST_PASSKEYS)
        return ceremonies.creation_options(
            origin, challenge, await self._players.visit(session.player), known
        )

    async def add(self, session: Session, credential: dict[str, Any]) -> None:
        challenge = self._take_challenge(session)
        from impatience.players.access import ceremonies

        id_, public_key, sign_count = ceremonies.verify_creation(_origin_of(session), challenge, credential)
        usage = first_usage(session.caller.user_agent, self._database.clock.now())
        entry = StoredPasskey(**usage.model_dump(), public_key=public_key, sign_count=sign_count)
        asker = Device(session.player, session.device)
        outcome = await self._devices.change(
            _ADD, asker, [PASSKEYS], id_, entry.model_dump_json(), MOST_PASSKEYS
        )
        require(outcome != "full", Refusal.TOO_MANY_PASSKEYS, most=MOST_PASSKEYS)
        await self._players.visit(session.player)

    async def owner_of(self, session: Session, credential: dict[str, Any]) -> str:
        challenge = self._take_challenge(session)
        from impatience.players.access import ceremonies

        player, id_ = ceremonies.claim_of(credential)
        if not (is_id(player) and (passkey := (await self._stored(player)).get(id_))):
            raise RefusedError(Refusal.UNKNOWN_PASSKEY)
        passkey.sign_count = ceremonies.verify_use(
            _origin_of(session), challenge, credential, passkey.public_key, passkey.sign_count
        )
        passkey.seen_at = self._database.clock.now()
        outcome = await self._players.change(_USE, player, [PASSKEYS], id_, passkey.model_dump_json())
        require(outcome != "gone", Refusal.UNKNOWN_PASSKEY)
        return player

    async def remove(self, asker: Device, id_: str) -> None:
        await self._devices.change(_REMOVE, asker, [PASSKEYS, RECOVERY], id_, self._guest_ttl)
        await self._players.visit(asker.player)

    async def of_player(self, player: str) -> list[Credential]:
        listed = [shown(id_, passkey) for id_, passkey in (await self._stored(player)).items()]
        return sorted(listed, key=lambda each: each.added_at or 0)

    async def _stored(self, player: str) -> dict[str, StoredPasskey]:
        entries = await self._database.command("HGETALL", self._players.key(player, PASSKEYS))
        return {id_: StoredPasskey.model_validate_json(entry) for id_, entry in entries.items()}

    def _take_challenge(self, session: Session) -> bytes:
        challenge, expires_at = self._challenges.pop(session, (b"", 0))
        require(self._database.clock.now() < expires_at, Refusal.NO_CHALLENGE)
        return challenge

    def _forget_challenge(self, session: Session) -> None:
        self._challenges.pop(session, None)


def _origin_of(session: Session) -> str:
    if session.caller.origin is None:
        raise RefusedError(Refusal.PASSKEY_NEEDS_PAGE)
    return session.caller.origin
