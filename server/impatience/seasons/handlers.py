"""The socket's requests about seasons."""

from impatience.gateway.follows import Feed, Follows
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.leagues import store as league_store
from impatience.leagues.service import Leagues
from impatience.players.store import NAMES_TOPIC
from impatience.protocol import replies, requests
from impatience.protocol.codes import new_id
from impatience.protocol.competitions import Season, SeasonTable
from impatience.seasons.service import Seasons
from impatience.seasons.store import topic_of


class SeasonHandlers:
    def __init__(self, seasons: Seasons, leagues: Leagues, follows: Follows) -> None:
        self._seasons, self._leagues, self._follows = seasons, leagues, follows

    @handles(requests.SetSeason)
    async def set_season(self, session: Session, request: requests.SetSeason) -> replies.SeasonSaved:
        club = await self._leagues.look_up(request.code, session.address)
        club.require_owner(session.player)
        season = Season(**dict(request) | {"id": request.season or new_id()})
        await self._seasons.save(club, season)
        return replies.SeasonSaved(**dict(season))

    @handles(requests.DeleteSeason)
    async def delete_season(self, session: Session, request: requests.DeleteSeason) -> replies.Done:
        club = await self._leagues.look_up(request.code, session.address)
        club.require_owner(session.player)
        await self._seasons.delete(club, request.season)
        return replies.Done()

    @handles(requests.FollowSeason)
    async def follow_season(self, session: Session, request: requests.FollowSeason) -> None:
        code = (await self._leagues.look_up(request.code, session.address)).code

        async def read() -> SeasonTable:
            return await self._seasons.table(await self._leagues.get(code), request.season, session.address)

        async def reply(table: SeasonTable) -> replies.SeasonUpdate:
            return replies.SeasonUpdate(follows=request.id, **dict(table))

        topics = {topic_of(code), league_store.topic_of(code), NAMES_TOPIC}
        await self._follows.begin(
            session, request, Feed(("season", code, request.season), topics, read, reply)
        )
