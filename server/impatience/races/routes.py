"""The games, and the records of races."""

from fastapi import APIRouter, Request, Response

from impatience.engine import VARIANTS
from impatience.gateway.http import Address, api_router
from impatience.gateway.streaming import json_response
from impatience.protocol.documents import RaceRecord, Variants
from impatience.races.records import Records


def race_routes(records: Records) -> APIRouter:
    router = api_router("races")

    @router.get("/variants")
    async def variants() -> Variants:
        """The games, as in `welcome`."""
        return Variants(variants=list(VARIANTS.values()))

    @router.get("/races/{race}", response_model=RaceRecord)
    async def race_record(race: str, address: Address, request: Request) -> Response:
        """A race's record, once its seed is public."""
        return json_response(await records.document(race.lower(), address), request)

    return router
