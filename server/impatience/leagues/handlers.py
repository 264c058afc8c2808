"""The socket's requests about leagues."""

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.leagues.model import League
from impatience.leagues.service import Leagues
from impatience.protocol import replies, requests


class LeagueHandlers:
    def __init__(self, leagues: Leagues, limits: Limits) -> None:
        self._leagues, self._limits = leagues, limits

    @handles(requests.CreateLeague)
    async def create(self, session: Session, request: requests.CreateLeague) -> replies.League:
        self._limits.leagues.spend(session.address)
        return await self._reply(await self._leagues.create(session.player, request.name), session.player)

    @handles(requests.JoinLeague)
    async def join(self, session: Session, request: requests.JoinLeague) -> replies.League:
        league = await self._leagues.look_up(request.code, session.address)
        return await self._reply(await self._leagues.join(session.player, league.code), session.player)

    async def _reply(self, league: League, player: str) -> replies.League:
        return replies.League(
            **dict(await self._leagues.details(league)), applied=player in league.applicants
        )
