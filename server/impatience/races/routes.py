"""The games, and the records of races."""

from fastapi import APIRouter, Request, Response

from impatience.engine import VARIANTS
from impatience.gateway.http import CSV, Address, api_router, csv_response
from impatience.gateway.streaming import json_response
from impatience.protocol.documents import RaceRecord, Variants
from impatience.races.records import Records


def race_routes(records: Records) -> APIRouter:
    router = api_router("races")

    @router.get("/variants")
    async def variants() -> Variants:
        """The games, as in `welcome`."""
        return Variants(variants=list(VARIANTS.values()))

    @router.get("/races/{race}.csv", **CSV)
    async def race_csv(race: str, address: Address) -> Response:
        """A race's results, for a spreadsheet."""
        record = await records.summary(race.lower(), address)
        rows = (
            [
                run.place,
                run.name,
                run.home,
                run.time_ms / 1000,
                "removed" if run.removed else run.status,
                run.player,
            ]
            for run in sorted(record.players, key=lambda run: run.place)
        )
        return await csv_response(
            f"race-{record.race}", ["place", "name", "home", "seconds", "status", "player"], rows
        )

    @router.get("/races/{race}", response_model=RaceRecord)
    async def race_record(race: str, address: Address, request: Request) -> Response:
        """A race's record, once its seed is public."""
        return json_response(await records.document(race.lower(), address), request)

    return router
