"""A league's members, and the leaderboards among them."""

from fastapi import APIRouter

from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
from impatience.daily.routes import PageOfLeaderboard
from impatience.gateway.http import Address, api_router
from impatience.leagues.service import Leagues
from impatience.protocol.documents import DayLeaderboard, Leaderboard, LeagueDetails


def league_routes(leagues: Leagues, leaderboards: Leaderboards) -> APIRouter:
    router = api_router("leagues")

    async def read(code: str, address: str, query: LeaderboardQuery) -> DayLeaderboard | Leaderboard:
        return await leaderboards.read(query, among=(await leagues.look_up(code, address)).members)

    @router.get("/leagues/{code}")
    async def league(code: str, address: Address) -> LeagueDetails:
        """A league and its members."""
        return await leagues.details(await leagues.look_up(code, address))

    @router.get("/leagues/{code}/{variant}")
    async def todays_league_leaderboard(
        code: str, variant: str, window: PageOfLeaderboard, address: Address
    ) -> DayLeaderboard | Leaderboard:
        """Today's leaderboard among a league's members."""
        return await read(code, address, LeaderboardQuery(variant, None, window))

    @router.get("/leagues/{code}/{variant}/{period}")
    async def league_leaderboard(
        code: str, variant: str, period: str, window: PageOfLeaderboard, address: Address
    ) -> DayLeaderboard | Leaderboard:
        """A day's or a month's leaderboard among a league's members."""
        return await read(code, address, LeaderboardQuery(variant, period, window))

    return router
