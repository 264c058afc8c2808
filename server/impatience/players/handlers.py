"""Saying hello, and checking a link or a token."""

from typing import Literal

from impatience.engine import VARIANTS
from impatience.gateway.handlers import handles
from impatience.gateway.session import Gateway, Session
from impatience.players import tokens
from impatience.players.model import Player, generated_name
from impatience.players.online import OnlinePlayers
from impatience.players.programs import Programs
from impatience.players.store import PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.codes import new_id
from impatience.protocol.refusals import Refusal, RefusedError, require


class PlayerHandlers:
    def __init__(
        self,
        gateway: Gateway,
        players: PlayerStore,
        online: OnlinePlayers,
        programs: Programs,
        origin: str | None,
    ) -> None:
        self._runtime, self._limits = gateway.runtime, gateway.limits
        self._players, self._online, self._origin = players, online, origin
        self._programs = programs

    @handles(requests.Hello)
    async def hello(self, session: Session, request: requests.Hello) -> None:
        require(not session.player, Refusal.HELLO_TWICE)
        token, token_was = (request.token or "").strip(), None
        if player := await self._players.authenticate(token):
            player = await self._players.visit(player.id)
        else:
            self._limits.identities.spend(session.address)
            guest, token_was = new_id(), await self._fate_of(token)
            # A device that has not heard of the deletion still remembers the name.
            name = None if token_was == "deleted" else request.name
            player = Player(guest, name or generated_name(guest))
            token = await self._players.create(player)
        if request.bot and not player.program:
            await self._programs.declare(player.id)
        session.player = player.id
        self._online.note(session, player.name)
        welcome = replies.Welcome(
            player=player.id,
            name=player.name,
            token=token,
            now=self._runtime.clock.now(),
            variants=list(VARIANTS.values()),
            origin=self._origin,
            token_was=token_was,
            program=player.program or request.bot,
        )
        session.send(welcome, request.id)
        if not self._runtime.health.available:
            session.send(replies.Service(available=False))

    @handles(requests.Ping)
    async def ping(self, session: Session, request: requests.Ping) -> replies.Pong:
        return replies.Pong(now=self._runtime.clock.now())

    @handles(requests.Identify)
    async def identify(self, session: Session, request: requests.Identify) -> replies.Identified:
        """Lets a device see whose a token is before it gives up its own."""
        player = await self._players.authenticate(request.token.strip())
        if player is None:
            raise RefusedError(Refusal.UNKNOWN_TOKEN)
        return replies.Identified(player=player.id, name=player.name)

    async def _fate_of(self, token: str) -> Literal["deleted", "unknown"] | None:
        if not token:
            return None
        player = tokens.claimed_player(token)
        is_deleted = (
            player and await self._players.was_deleted(player) and not await self._players.exists(player)
        )
        return "deleted" if is_deleted else "unknown"
