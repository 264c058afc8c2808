"""Puts a browser's token in a cookie, which outlasts the storage that its scripts can reach."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response

from impatience.gateway.callers import cookie_name, own_origin
from impatience.gateway.http import api_router
from impatience.players import tokens
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.config import DAY, Config

_LONGEST_THAT_BROWSERS_KEEP = 400 * DAY


def session_routes(config: Config) -> APIRouter:
    router = api_router("players")

    @router.post("/session", status_code=204, response_class=Response)
    async def keep_session(request: Request, impatience_token: Annotated[str, Header()] = "") -> Response:
        """Sets or renews the cookie, for a page of this site. Only `hello` checks whose the token is."""
        if not (origin := own_origin(request.headers.getlist, config)):
            raise RefusedError(Refusal.FOREIGN_ORIGIN)
        require(tokens.is_well_formed(impatience_token), Refusal.NO_TOKEN_HEADER)
        response = Response(status_code=204, headers={"Cache-Control": "no-store"})
        response.set_cookie(
            cookie_name(origin, config.base_path),
            impatience_token,
            max_age=_LONGEST_THAT_BROWSERS_KEEP,
            path=config.base_path or "/",
            secure=origin.startswith("https:"),
            httponly=True,
            samesite="strict",
        )
        return response

    return router
