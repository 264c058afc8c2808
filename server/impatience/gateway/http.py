"""What the features' HTTP routes have in common."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import Headers

from impatience.protocol.documents import Failure
from impatience.protocol.refusals import ErrorCode, RefusedError
from impatience.protocol.spreadsheets import Cell, csv_heading, csv_line
from impatience.runtime.steps import map_in_steps

CSV: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"text/csv": {}}}}}
"""Options for a route that answers with `csv_response`."""

_STATUS: dict[ErrorCode, int] = {
    "not_allowed": 403,
    "not_found": 404,
    "no_such_room": 404,
    "rate_limited": 429,
    "unavailable": 503,
}
_FAILURES: dict[int | str, dict[str, Any]] = {"default": {"model": Failure, "description": "A refusal"}}


async def _address(request: Request) -> str:
    return str(request.state.address)


Address = Annotated[str, Depends(_address)]
"""A route's parameter for the address that the client's limits are counted against."""


def api_router(feature: str) -> APIRouter:
    """For a feature's routes under /api. A route refuses by raising `RefusedError`."""
    return APIRouter(
        prefix="/api",
        tags=[feature],
        responses=_FAILURES,
        generate_unique_id_function=lambda route: route.name,
    )


def download(body: bytes, name: str, media_type: str) -> Response:
    """`name` can be anything that a player has typed."""
    safe = quote(re.sub(r'[\\/:*?"<>|]', "_", name), safe="")
    return Response(
        body, headers={"Content-Disposition": f"attachment; filename*=UTF-8''{safe}"}, media_type=media_type
    )


async def csv_response(title: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Response:
    lines = [csv_heading(header), *await map_in_steps(csv_line, rows)]
    return download("".join(lines).encode(), f"{title}.csv", "text/csv; charset=utf-8")


def etag_of(body: bytes) -> str:
    # Weak, since the body may be sent compressed.
    return f'W/"{hashlib.sha256(body).hexdigest()[:12]}"'


def is_held_already(etag: str, request_headers: Headers) -> bool:
    return etag in ",".join(request_headers.getlist("If-None-Match"))


def failure_response(refusal: RefusedError) -> Response:
    body = Failure.of(refusal).model_dump_json()
    return Response(body, _STATUS.get(refusal.code, 400), media_type="application/json")
