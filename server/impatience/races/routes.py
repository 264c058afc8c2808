"""The games, and the records of races."""

from fastapi import APIRouter

from impatience.engine import VARIANTS
from impatience.gateway.http import api_router
from impatience.protocol.documents import RaceRecord, Variants
from impatience.races.archive import RaceArchive


def race_routes(archive: RaceArchive) -> APIRouter:
    router = api_router("races")

    @router.get("/variants")
    async def variants() -> Variants:
        """The games, as in `welcome`."""
        return Variants(variants=list(VARIANTS.values()))

    @router.get("/races/{race}")
    async def race_record(race: str) -> RaceRecord:
        """A race's record, once its seed is public."""
        return await archive.public_record(race.lower())

    return router
