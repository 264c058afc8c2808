"""Serving on a sub-path, such as /cards."""

from dataclasses import dataclass

from starlette.types import ASGIApp, Receive, Scope, Send

from impatience.gateway.addresses import without_base


@dataclass
class SubPath:
    """Takes the base off each request's path, so that routes are written as if at the root."""

    app: ASGIApp
    base: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app({**scope, "path": without_base(scope["path"], self.base)}, receive, send)
