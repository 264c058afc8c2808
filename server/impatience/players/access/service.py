"""Finds whom a code, a link or a token stands for, and what ways in a player has."""

from impatience.gateway.session import Session
from impatience.players.access.devices import DeviceStore
from impatience.players.access.links import LinkStore
from impatience.players.access.model import device_id
from impatience.players.access.passkeys import Passkeys
from impatience.players.access.recovery import RecoveryCodes
from impatience.players.access.throttle import Throttle
from impatience.protocol.documents import AccountDetails
from impatience.protocol.refusals import Refusal, RefusedError


class Access:
    def __init__(
        self,
        devices: DeviceStore,
        links: LinkStore,
        codes: RecoveryCodes,
        passkeys: Passkeys,
        throttle: Throttle,
    ) -> None:
        self.devices, self.links, self.codes, self.passkeys = devices, links, codes, passkeys
        self._throttle = throttle

    async def owner_of_code(self, code: str, address: str) -> str:
        await self._throttle.spend(address)
        if not (player := await self.codes.owner_of(code)):
            raise RefusedError(Refusal.UNKNOWN_RECOVERY_CODE)
        await self._throttle.refund(address)
        return player

    async def owner_of_link(self, secret: str, guest: str, *, use_up: bool) -> str:
        """A link from 243c8f3 holds a device's own token, and works for as long as that does."""
        if known := await self.devices.authenticate(secret):
            return known[0].player
        if not (player := await self.links.owner_of(secret, guest, use_up=use_up)):
            raise RefusedError(Refusal.UNKNOWN_TOKEN)
        return player

    async def details(self, session: Session) -> AccountDetails:
        return AccountDetails(
            device=device_id(session.device),
            devices=await self.devices.of_player(session.player),
            passkeys=await self.passkeys.of_player(session.player),
            recovery_code_at=await self.codes.made_at(session.player),
        )
