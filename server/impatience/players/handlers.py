"""Saying hello, and keeping the link alive."""

import asyncio

from impatience.engine import VARIANTS
from impatience.gateway.handlers import handles
from impatience.gateway.session import Gateway, Session
from impatience.players import tokens
from impatience.players.access.devices import Device
from impatience.players.access.service import Access
from impatience.players.model import Player, generated_name
from impatience.players.online import OnlinePlayers
from impatience.players.programs import Programs
from impatience.players.store import PlayerStore, unless_deleted
from impatience.protocol import replies, requests
from impatience.protocol.codes import new_id
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import TokenFate


class PlayerHandlers:
    def __init__(
        self,
        gateway: Gateway,
        players: PlayerStore,
        access: Access,
        online: OnlinePlayers,
        programs: Programs,
        origin: str | None,
    ) -> None:
        self._runtime, self._limits = gateway.runtime, gateway.limits
        self._players, self._online, self._origin = players, online, origin
        self._access, self._devices, self._programs = access, access.devices, programs

    @handles(requests.Hello)
    async def hello(self, session: Session, request: requests.Hello) -> None:
        require(not session.player, Refusal.HELLO_TWICE)
        given, user_agent = await self._token_in(request, session), session.caller.user_agent
        if known := await self._devices.authenticate(given):
            (device, usage), token, token_was = known, given, None
            await self._devices.note_use(device, usage, user_agent)
            player = await self._players.visit(device.player)
        else:
            self._limits.identities.spend(session.address)
            guest, token_was = new_id(), await self._fate_of(given)
            # A device that has not heard that it lost its player still remembers the name.
            name = None if token_was in ("deleted", "signed_out") else request.name
            player = Player(guest, name or generated_name(guest))
            token = await self._players.create(player)
            device = Device(guest, tokens.digest(token))
            await self._devices.note_use(device, None, user_agent)
        if request.bot and not player.program:
            await self._programs.declare(player.id)
        session.player, session.device = player.id, device.digest
        self._online.note(session, player.name)
        welcome = replies.Welcome(
            player=player.id,
            name=player.name,
            token=token,
            now=self._runtime.clock.now(),
            variants=list(VARIANTS.values()),
            origin=self._origin,
            token_was=token_was,
            named=player.name != generated_name(player.id),
            unknown_cookie=given if token_was == "unknown" and not request.token else None,
            program=player.program or request.bot,
        )
        session.send(welcome, request.id)
        if not self._runtime.health.available:
            session.send(replies.Service(available=False))
        for listener in self._online.on_return if known else ():
            listener(player.id)

    @handles(requests.Ping)
    def ping(self, session: Session, request: requests.Ping) -> None:
        """It takes no turn. The next move waits behind it, and a late answer makes a client hang up."""
        session.send(replies.Pong(now=self._runtime.clock.now()), request.id)
        asyncio.get_running_loop().call_soon(session.finish)  # At once, a queue of pings would recurse.

    async def _token_in(self, request: requests.Hello, session: Session) -> str:
        if request.recovery is None:
            return (request.token or "").strip() or session.caller.cookie
        player = await self._access.owner_of_code(request.recovery, session.address)
        with unless_deleted():
            return await self._devices.add(player, session.caller.user_agent)
        raise RefusedError(Refusal.UNKNOWN_RECOVERY_CODE)

    async def _fate_of(self, token: str) -> TokenFate | None:
        if not token:
            return None
        if not (player := tokens.claimed_player(token)):
            return "unknown"
        if await self._devices.is_signed_out(Device(player, tokens.digest(token))):
            return "signed_out"
        is_deleted = await self._players.was_deleted(player) and not await self._players.exists(player)
        return "deleted" if is_deleted else "unknown"
