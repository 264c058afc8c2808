"""The public leaderboards."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query
from pydantic import BeforeValidator

from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
from impatience.daily.store.leaderboards import Window
from impatience.gateway.http import api_router
from impatience.protocol.documents import DayLeaderboard, Leaderboard
from impatience.protocol.refusals import Refusal, require
from impatience.protocol.requests import LARGEST_OFFSET, LONGEST_PAGE


def _whole_number(name: str, default: int, most: int) -> BeforeValidator:
    def parse(value: Any) -> int:
        text = str(value).strip() or str(default)
        require(
            re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= most,
            Refusal.WRONG_NUMBER,
            name=name,
            most=most,
        )
        return int(text)

    return BeforeValidator(parse)


async def _window(
    offset: Annotated[int, Query(ge=0, le=LARGEST_OFFSET), _whole_number("offset", 0, LARGEST_OFFSET)] = 0,
    limit: Annotated[
        int, Query(ge=0, le=LONGEST_PAGE), _whole_number("limit", LONGEST_PAGE, LONGEST_PAGE)
    ] = LONGEST_PAGE,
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
