"""What the features' HTTP routes have in common."""

import hashlib
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import Headers

from impatience.protocol.documents import Failure
from impatience.protocol.refusals import ErrorCode, RefusedError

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
    return APIRouter(prefix="/api", tags=[feature], responses=_FAILURES)


def etag_of(body: bytes) -> str:
    # Weak, since the body may be sent compressed.
    return f'W/"{hashlib.sha256(body).hexdigest()[:12]}"'


def is_held_already(etag: str, request_headers: Headers) -> bool:
    return etag in ",".join(request_headers.getlist("If-None-Match"))


def failure_response(refusal: RefusedError) -> Response:
    body = Failure.of(refusal).model_dump_json()
    return Response(body, _STATUS.get(refusal.code, 400), media_type="application/json")
