"""Following a league, or a leaderboard. The public leaderboards are here too, as one request serves both."""

from dataclasses import replace

from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
from impatience.daily.store.leaderboards import Window
from impatience.gateway.follows import Feed, Follows
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.leagues.service import Leagues
from impatience.leagues.store import topic_of
from impatience.players.store import NAMES_TOPIC
from impatience.protocol import replies, requests
from impatience.protocol.documents import Leaderboard, LeagueDetails

_Page = tuple[Leaderboard, list[str] | None]
"""A page of a leaderboard, and the members of the league that it is among."""


class FollowHandlers:
    def __init__(self, leagues: Leagues, leaderboards: Leaderboards, follows: Follows) -> None:
        self._leagues, self._leaderboards, self._follows = leagues, leaderboards, follows

    @handles(requests.FollowLeague)
    async def follow_league(self, session: Session, request: requests.FollowLeague) -> None:
        code = (await self._leagues.look_up(request.code, session.address)).code

        async def read() -> tuple[LeagueDetails, list[str]]:
            league = await self._leagues.get(code)
            return await self._leagues.details(league), league.removed

        async def reply(shared: tuple[LeagueDetails, list[str]]) -> replies.LeagueUpdate:
            league, removed = shared
            return replies.LeagueUpdate(follows=request.id, league=league, removed=session.player in removed)

        await self._follows.begin(session, request, Feed(code, {topic_of(code), NAMES_TOPIC}, read, reply))

    @handles(requests.FollowLeaderboard)
    async def follow_leaderboard(self, session: Session, request: requests.FollowLeaderboard) -> None:
        query = LeaderboardQuery(request.variant, request.period, Window(request.offset, request.limit))
        topics, code = query.topics, None
        if request.league is not None:
            code = (await self._leagues.look_up(request.league, session.address)).code
            topics.add(topic_of(code))

        async def read() -> _Page:
            among = (await self._leagues.get(code)).members if code else None
            return await self._leaderboards.read(query, among), among

        async def reply(shared: _Page) -> replies.LeaderboardUpdate:
            page, among = shared
            if request.player:
                own = replace(query, period=page.date, window=Window.of(0, 0, request.player))
                page = await self._leaderboards.with_standing(page, own, among)
            return replies.LeaderboardUpdate(follows=request.id, leaderboard=page)

        await self._follows.begin(session, request, Feed((query, code), topics, read, reply))
