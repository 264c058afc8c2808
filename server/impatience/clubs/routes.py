"""A club's page."""

from fastapi import APIRouter

from impatience.clubs.pages import ClubPages
from impatience.gateway.http import Address, api_router
from impatience.leagues.service import Leagues
from impatience.protocol.competitions import Club


def club_routes(pages: ClubPages, leagues: Leagues) -> APIRouter:
    router = api_router("clubs")

    @router.get("/clubs/{code}")
    async def club(code: str, address: Address) -> Club:
        """A club, with its members, its seasons and its latest tournaments."""
        return (await pages.of(await leagues.look_up(code, address))).document

    return router
