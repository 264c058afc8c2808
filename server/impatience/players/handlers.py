"""Saying hello, and checking a link or a token."""

from impatience.engine import VARIANTS
from impatience.gateway.handlers import handles
from impatience.gateway.session import Gateway, Session
from impatience.players.model import Player, generated_name
from impatience.players.store import PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.codes import new_id
from impatience.protocol.refusals import Refusal, RefusedError, require


class PlayerHandlers:
    def __init__(self, gateway: Gateway, players: PlayerStore, origin: str | None) -> None:
        self._runtime, self._limits = gateway.runtime, gateway.limits
        self._players, self._origin = players, origin

    @handles(requests.Hello)
    async def hello(self, session: Session, request: requests.Hello) -> None:
        require(not session.player, Refusal.HELLO_TWICE)
        token = (request.token or "").strip()
        if player := await self._players.authenticate(token):
            player = await self._players.visit(player.id)
        else:
            self._limits.identities.spend(session.address)
            guest = new_id()
            player = Player(guest, request.name or generated_name(guest))
            token = await self._players.create(player)
        session.player = player.id
        welcome = replies.Welcome(
            player=player.id,
            name=player.name,
            token=token,
            now=self._runtime.clock.now(),
            variants=list(VARIANTS.values()),
            origin=self._origin,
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
