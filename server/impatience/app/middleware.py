"""What every HTTP request and response goes through."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from impatience.gateway import proxies
from impatience.gateway.addresses import client_address
from impatience.gateway.failures import as_refusal
from impatience.gateway.http import etag_of, failure_response, is_held_already
from impatience.gateway.limits import tokens_for_answer
from impatience.gateway.pacing import Turn
from impatience.gateway.session import Gateway
from impatience.runtime.config import Config

_DEFAULT_HEADERS = {
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}
# These mean nothing on a script or a style sheet, of which a page loads many.
_DOCUMENT_HEADERS = {
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
    # For whatever is opened as a document by mistake. The web client's page sets a policy of its own.
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
}


@dataclass
class LenientRequests:
    """A trailing slash makes no difference, and any route answers HEAD. uvicorn leaves the body out."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method = "GET" if scope["method"] == "HEAD" else scope["method"]
        await self.app({**scope, "method": method, "path": scope["path"].rstrip("/") or "/"}, receive, send)


@dataclass
class DefaultHeaders:
    """The headers for security and caching that a response has unless it sets its own."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_subresource = headers.get("Content-Type", "").startswith(("text/javascript", "text/css"))
                for name, value in (_DEFAULT_HEADERS | ({} if is_subresource else _DOCUMENT_HEADERS)).items():
                    headers.setdefault(name, value)
            await send(message)

        await self.app(scope, receive, add_headers)


@dataclass
class ETags:
    """Gives each response an ETag, and a client that has it already a 304."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start: Message = {}

        async def send_if_changed(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)  # Held back until the body is known.
                return
            if start:
                headers = MutableHeaders(scope=start)
                if start["status"] == 200 and not message.get("more_body"):
                    if "ETag" not in headers:
                        headers["ETag"] = etag_of(message["body"])
                    if is_held_already(headers["ETag"], Headers(scope=scope)):
                        start["status"], message["body"] = 304, b""
                        for name in ("Content-Length", "Content-Type", "Content-Encoding"):
                            del headers[name]
                await send(dict(start))
                start.clear()
            await send(message)

        await self.app(scope, receive, send_if_changed)


@dataclass
class Refusals:
    """Turns whatever a route raises into a JSON failure."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.app(scope, receive, send)
        except Exception as error:
            await failure_response(as_refusal(error))(scope, receive, send)


@dataclass
class ApiLimits:
    """Counts each request under /api against its client's address, and a large answer as several."""

    app: ASGIApp
    gateway: Gateway

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith("/api/"):
            await self.app(scope, receive, send)
            return
        address, allowance = scope["state"]["address"], self.gateway.limits.requests
        allowance.spend(address)

        async def charge(message: Message) -> None:
            if message["type"] == "http.response.start":
                size = int(Headers(raw=message["headers"]).get("Content-Length", 0))
                allowance.surcharge(address, tokens_for_answer(size))
            await send(message)

        await self.app(scope, receive, charge)


@dataclass
class Pacing:
    """Finds the client's address, and has each request, and each chunk of an answer, wait for its turn."""

    app: ASGIApp
    gateway: Gateway

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope["state"]["address"] = address_of(scope, self.gateway.runtime.config)

        async def answer(turn: Turn) -> None:
            async def send_in_turn(message: Message) -> None:
                await send(message)
                if message.get("more_body"):
                    await turn.give_way()

            await self.app(scope, receive, send_in_turn)

        await self.gateway.pacer.run(address, answer)


def address_of(scope: Mapping[str, Any], config: Config) -> str:
    peer = scope["client"][0] if scope["client"] else ""
    return client_address(peer, proxies.hops(Headers(raw=scope["headers"]).getlist), config)
