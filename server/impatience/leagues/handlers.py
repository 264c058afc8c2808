"""The socket's requests about leagues, and following a leaderboard, which may be a league's."""

from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
from impatience.daily.store.leaderboards import Window
from impatience.gateway.follows import Follows
from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.leagues.service import Leagues
from impatience.leagues.store import League, topic_of
from impatience.players.store import NAMES_TOPIC
from impatience.protocol import replies, requests


class LeagueHandlers:
    def __init__(
        self, leagues: Leagues, leaderboards: Leaderboards, follows: Follows, limits: Limits
    ) -> None:
        self._leagues, self._leaderboards, self._follows, self._limits = (
            leagues,
            leaderboards,
            follows,
            limits,
        )

    @handles(requests.CreateLeague)
    async def create(self, session: Session, request: requests.CreateLeague) -> replies.League:
        self._limits.leagues.spend(session.address)
        return await self._reply(await self._leagues.create(session.player, request.name))

    @handles(requests.JoinLeague)
    async def join(self, session: Session, request: requests.JoinLeague) -> replies.League:
        league = await self._leagues.look_up(request.code, session.address)
        return await self._reply(await self._leagues.join(session.player, league.code))

    @handles(requests.LeaveLeague)
    async def leave(self, session: Session, request: requests.LeaveLeague) -> replies.LeftLeague:
        league = await self._leagues.look_up(request.code, session.address)
        player = request.player or session.player
        await self._leagues.leave(league.code, player, by=session.player)
        return replies.LeftLeague(code=league.code, player=player)

    @handles(requests.FollowLeague)
    async def follow_league(self, session: Session, request: requests.FollowLeague) -> None:
        code = (await self._leagues.look_up(request.code, session.address)).code

        async def read() -> replies.LeagueUpdate:
            league = await self._leagues.details(await self._leagues.get(code))
            removed = await self._leagues.has_removed(code, session.player)
            return replies.LeagueUpdate(follows=request.id, league=league, removed=removed)

        await self._follows.begin(session, request, {topic_of(code), NAMES_TOPIC}, read)

    @handles(requests.FollowLeaderboard)
    async def follow_leaderboard(self, session: Session, request: requests.FollowLeaderboard) -> None:
        window = Window.of(request.offset, request.limit, request.player)
        query = LeaderboardQuery(request.variant, request.period, window)
        topics, code = query.topics, None
        if request.league is not None:
            code = (await self._leagues.look_up(request.league, session.address)).code
            topics.add(topic_of(code))

        async def read() -> replies.LeaderboardUpdate:
            among = (await self._leagues.get(code)).members if code else None
            return replies.LeaderboardUpdate(
                follows=request.id, leaderboard=await self._leaderboards.read(query, among)
            )

        await self._follows.begin(session, request, topics, read)

    async def _reply(self, league: League) -> replies.League:
        return replies.League(**dict(await self._leagues.details(league)))
