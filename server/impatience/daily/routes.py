"""The public leaderboards."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
from impatience.daily.store.leaderboards import Window
from impatience.gateway.http import api_router
from impatience.gateway.parameters import Limit, Offset
from impatience.protocol.documents import DayLeaderboard, Leaderboard
from impatience.protocol.requests import LONGEST_PAGE


async def _window(
    offset: Offset = 0,
    limit: Limit = LONGEST_PAGE,
    player: Annotated[str, Query(description="Whose `standing` to give")] = "",
) -> Window:
    return Window.of(offset, limit, player)


PageOfLeaderboard = Annotated[Window, Depends(_window)]


def daily_routes(leaderboards: Leaderboards) -> APIRouter:
    router = api_router("daily")

    @router.get("/daily/{variant}")
    async def todays_leaderboard(variant: str, window: PageOfLeaderboard) -> DayLeaderboard | Leaderboard:
        """Today's leaderboard."""
        return await leaderboards.read(LeaderboardQuery(variant, None, window))

    @router.get("/daily/{variant}/{period}")
    async def leaderboard(
        variant: str, period: str, window: PageOfLeaderboard
    ) -> DayLeaderboard | Leaderboard:
        """The leaderboard of a day, such as 2027-01-31, or of a month, such as 2027-01."""
        return await leaderboards.read(LeaderboardQuery(variant, period, window))

    return router
