"""A tournament, its rounds, and its files."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from impatience.gateway.http import CSV, Address, api_router, csv_response, download
from impatience.protocol.competitions import RoundDetails, TournamentDetails
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.runtime.chores import Chores
from impatience.runtime.config import Config
from impatience.tournaments.model.state import Tournament
from impatience.tournaments.render import TournamentViews
from impatience.tournaments.service import Tournaments


def tournament_routes(
    tournaments: Tournaments, views: TournamentViews, chores: Chores, config: Config
) -> APIRouter:
    router = api_router("tournaments")

    @router.get("/tournaments/{code}.csv", **CSV)
    async def tournament_csv(code: str, address: Address) -> Response:
        """The standings, for a spreadsheet."""
        details = await tournament(code, address)
        counted = range(1, max((len(each.rounds) for each in details.standings), default=0) + 1)
        header = [
            "place",
            "name",
            "points",
            "home",
            "seconds",
            *(f"round_{n}" for n in counted),
            "final_place",
            "player",
        ]
        rows = (
            [
                each.place,
                each.name,
                each.points,
                each.home,
                each.time_ms / 1000,
                *each.rounds,
                each.final_place,
                each.player,
            ]
            for each in details.standings
        )
        return await csv_response(details.name, header, rows)

    @router.get(
        "/tournaments/{code}.ics",
        response_class=Response,
        responses={200: {"content": {"text/calendar": {}}}},
    )
    async def tournament_calendar(code: str, address: Address, request: Request) -> Response:
        """Its start, for a calendar."""
        found = await tournaments.look_up(code, address)
        if (starts_at := found.starts_at or found.started_at) is None:
            raise RefusedError(Refusal.NO_START_TIME)
        site = config.public_url or f"{request.url.scheme}://{request.url.netloc}"
        async with chores.turn(address) as worker:
            body = await worker.run(_calendar_file, replace(found, entrants={}, rounds=()), starts_at, site)
        return download(body, f"{found.name}.ics", "text/calendar; charset=utf-8")

    @router.get("/tournaments/{code}")
    async def tournament(code: str, address: Address) -> TournamentDetails:
        """A tournament, with its standings."""
        return (await views.of(await tournaments.look_up(code, address))).details

    @router.get("/tournaments/{code}/rounds/{number}")
    async def tournament_round(code: str, number: str, address: Address) -> RoundDetails:
        """A round's results, or while it is being played, how it stands."""
        wanted = int(number) if number.isdecimal() and len(number) < 3 else 0
        return await views.round(await tournaments.look_up(code, address), wanted)

    return router


def _calendar_file(tournament: Tournament, starts_at: int, site: str) -> bytes:
    # Its library is slow to load, and seldom needed.
    from impatience.tournaments.calendar import calendar_file

    return calendar_file(tournament, starts_at, site)
