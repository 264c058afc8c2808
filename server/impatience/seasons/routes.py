"""A season's table."""

from fastapi import APIRouter, Response

from impatience.gateway.http import CSV, Address, api_router, csv_response
from impatience.leagues.service import Leagues
from impatience.protocol.competitions import SeasonStanding, SeasonTable
from impatience.seasons.service import Seasons


def season_routes(seasons: Seasons, leagues: Leagues) -> APIRouter:
    router = api_router("clubs")

    @router.get("/clubs/{code}/seasons/{season}.csv", **CSV)
    async def season_csv(code: str, season: str, address: Address) -> Response:
        """A season's table, for a spreadsheet."""
        table = await season_table(code, season, address)
        rows = (list(dict(standing).values()) for standing in table.standings)
        return await csv_response(table.season.name, list(SeasonStanding.model_fields), rows)

    @router.get("/clubs/{code}/seasons/{season}")
    async def season_table(code: str, season: str, address: Address) -> SeasonTable:
        """A season's table."""
        return await seasons.table(await leagues.look_up(code, address), season, address)

    return router
