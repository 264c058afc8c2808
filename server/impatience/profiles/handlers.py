"""A player's requests about themselves."""

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.players.model import FORMER_PLAYER
from impatience.players.store import PlayerStore
from impatience.profiles.deletion import PlayerDeletion
from impatience.profiles.service import Profiles
from impatience.protocol import replies, requests
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import Refusal, require
from impatience.rooms.model import commands
from impatience.rooms.visits import Visits


class ProfileHandlers:
    def __init__(
        self,
        profiles: Profiles,
        deletion: PlayerDeletion,
        players: PlayerStore,
        visits: Visits,
        limits: Limits,
    ) -> None:
        self._profiles, self._deletion, self._players = profiles, deletion, players
        self._visits, self._limits = visits, limits

    @handles(requests.AskProfile)
    async def profile(self, session: Session, request: requests.AskProfile) -> replies.Profile:
        self._limits.requests.spend(session.address)
        require(await self._players.exists(session.player), Refusal.PLAYER_DELETED)
        return await self._profiles.of(session.player)

    @handles(requests.Rename)
    async def rename(self, session: Session, request: requests.Rename) -> replies.Renamed:
        await self._players.rename(session.player, request.name)
        await self._rename_in_room(session, request.name)
        return replies.Renamed(name=request.name)

    @handles(requests.Forget)
    async def forget(self, session: Session, request: requests.Forget) -> None:
        await self._rename_in_room(session, FORMER_PLAYER)
        if visit := self._visits.current(session):
            await visit.room.leave(visit.member)
        await self._deletion.delete(session.player)
        session.send(replies.Forgotten(), request.id)
        session.socket.close(CloseCode.FORGOTTEN, Refusal.PLAYER_DELETED.text)

    async def _rename_in_room(self, session: Session, name: str) -> None:
        if visit := self._visits.current(session):
            await visit.room.replica.command(lambda room: commands.rename(room, session.player, name))
