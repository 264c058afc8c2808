"""Requests about a player's devices, and their ways to sign in on another."""

import contextlib

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.players.access.devices import Device
from impatience.players.access.links import DEVICE_LINK_SECONDS
from impatience.players.access.model import device_id
from impatience.players.access.service import Access
from impatience.players.online import OnlinePlayers
from impatience.players.store import PlayerStore, unless_deleted
from impatience.protocol import replies, requests
from impatience.protocol.refusals import Refusal, RefusedError, require


class AccessHandlers:
    def __init__(self, access: Access, players: PlayerStore, online: OnlinePlayers, limits: Limits) -> None:
        self._access, self._players, self._online, self._limits = access, players, online, limits

    @handles(requests.AskAccount)
    async def account(self, session: Session, request: requests.AskAccount) -> replies.Account:
        self._charge(session)
        return replies.Account(**dict(await self._access.details(session)))

    @handles(requests.Identify)
    async def identify(self, session: Session, request: requests.Identify) -> replies.Identified:
        """Lets a device see whose a token or a link is before it gives up its own player."""
        player = await self._access.owner_of_link(request.token.strip(), session.player, use_up=False)
        return replies.Identified(player=player, name=(await self._players.names([player]))[player])

    @handles(requests.SignIn)
    async def sign_in(self, session: Session, request: requests.SignIn) -> replies.SignedIn:
        self._charge(session)
        # A device that is told of a deletion drops its token, and this one would be another player's.
        with unless_deleted():
            return await self._sign_in(session, request)
        raise RefusedError(Refusal.UNKNOWN_TOKEN)

    async def _sign_in(self, session: Session, request: requests.SignIn) -> replies.SignedIn:
        match request.link, request.recovery, request.passkey:
            case str(secret), None, None:
                player = await self._access.owner_of_link(secret.strip(), session.player, use_up=True)
            case None, str(code), None:
                player = await self._access.owner_of_code(code, session.address)
            case None, None, dict(credential):
                player = await self._access.passkeys.owner_of(session, credential)
            case _:
                raise RefusedError(Refusal.ONE_WAY_IN)
        is_new = player != session.player
        token = await self._access.devices.add(player, session.caller.user_agent) if is_new else None
        return replies.SignedIn(
            player=player, name=(await self._players.names([player]))[player], token=token
        )

    @handles(requests.SignOutOthers)
    async def sign_out_others(self, session: Session, request: requests.SignOutOthers) -> replies.SignedOut:
        await self._access.devices.sign_out(self._charge(session), None)
        return replies.SignedOut()

    @handles(requests.SignOut)
    async def sign_out(self, session: Session, request: requests.SignOut) -> None:
        asker, is_own = self._charge(session), request.device == device_id(session.device)
        if is_own:
            require(await self._players.is_secured(session.player), Refusal.NO_WAY_BACK)
        # It must have its answer before the news of the change closes it.
        with self._online.unlisted(session) if is_own else contextlib.nullcontext():
            await self._access.devices.sign_out(asker, request.device)
        session.send(replies.SignedOut(), request.id)
        if is_own:
            session.close_as_signed_out()

    @handles(requests.AskDeviceLink)
    async def device_link(self, session: Session, request: requests.AskDeviceLink) -> replies.DeviceLink:
        secret = await self._access.links.issue(self._charge(session), DEVICE_LINK_SECONDS)
        return replies.DeviceLink(link=secret, seconds=DEVICE_LINK_SECONDS)

    @handles(requests.AskRecoveryCode)
    async def recovery_code(
        self, session: Session, request: requests.AskRecoveryCode
    ) -> replies.RecoveryCode:
        return replies.RecoveryCode(code=await self._access.codes.replace(self._charge(session)))

    @handles(requests.AskPasskeyOptions)
    async def passkey_options(
        self, session: Session, request: requests.AskPasskeyOptions
    ) -> replies.PasskeyOptions:
        self._charge(session)
        options = await self._access.passkeys.options(session, to_add=request.to == "add")
        return replies.PasskeyOptions(options=options)

    @handles(requests.AddPasskey)
    async def add_passkey(self, session: Session, request: requests.AddPasskey) -> replies.Done:
        await self._access.passkeys.add(session, request.credential)
        return replies.Done()

    @handles(requests.RemovePasskey)
    async def remove_passkey(self, session: Session, request: requests.RemovePasskey) -> replies.Done:
        await self._access.passkeys.remove(self._charge(session), request.passkey)
        return replies.Done()

    def _charge(self, session: Session) -> Device:
        """Count the request against its address, and give the device that asks."""
        self._limits.requests.spend(session.address)
        return Device(session.player, session.device)
