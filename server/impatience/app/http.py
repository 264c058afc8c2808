"""The HTTP application: the features' routes, the operator's, and the web client."""

import asyncio
import functools
from importlib.metadata import version
from urllib.parse import urlsplit

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic_core import to_json
from starlette.types import ASGIApp

from impatience.app.middleware import ApiLimits, DefaultHeaders, ETags, LenientRequests, Pacing, Refusals
from impatience.app.node import Node
from impatience.app.sub_path import SubPath
from impatience.app.web_client.routes import web_client_routes
from impatience.gateway import proxies
from impatience.gateway.streaming import Piece, as_pieces, json_response
from impatience.protocol.links import SOCKET_PATH
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.runtime.config import Config
from impatience.runtime.runtime import Runtime
from impatience.runtime.urls import origin_of


def http_app(node: Node) -> ASGIApp:
    base = node.runtime.config.base_path
    app = FastAPI(
        title="Impatience",
        version=version("impatience"),
        summary="The JSON routes. Play itself goes over the WebSocket at /ws.",
        openapi_url=None,
        servers=[{"url": base}] if base else None,
        # These two pages would load scripts from another site.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # Addresses hold room codes, which must not reach a tracer that the host happens to have installed.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers={405: _read_only},
    )
    pages = web_client_routes(base, node.previews.of)
    for router in (*node.routers, _description_route(app), _server_routes(node.runtime), pages):
        # `include_router` would build each route again, on the event loop, when it is first asked for.
        app.router.routes += router.routes
    # From the innermost to the outermost.
    app.add_middleware(ApiLimits, gateway=node.gateway)
    app.add_middleware(Refusals)
    app.add_middleware(ETags)
    app.add_middleware(GZipMiddleware, minimum_size=300, compresslevel=3)
    app.add_middleware(DefaultHeaders)
    app.add_middleware(LenientRequests)
    app.add_middleware(SubPath, base=base)
    app.add_middleware(Pacing, gateway=node.gateway)
    return app


def _description_route(app: FastAPI) -> APIRouter:
    """FastAPI's own would work the document out on the event loop, and serialise it for each request."""
    router, making = APIRouter(include_in_schema=False), asyncio.Lock()

    @functools.cache
    def pieces() -> list[Piece]:
        return as_pieces([to_json(app.openapi())])

    @router.get("/api/openapi.json")
    async def description(request: Request) -> Response:
        async with making:
            return json_response(await asyncio.to_thread(pieces), request)

    return router


def _server_routes(runtime: Runtime) -> APIRouter:
    router = APIRouter(default_response_class=PlainTextResponse, include_in_schema=False)

    @router.get("/healthz")
    async def health() -> Response:
        if await runtime.health.check():
            return PlainTextResponse("ok\n")
        return PlainTextResponse("Redis is unavailable.\n", 503)

    @router.get("/metrics")
    async def metrics(request: Request) -> Response:
        if not runtime.config.public_metrics and _came_through_a_proxy(request, runtime.config):
            advice = "Metrics are not served through a proxy, unless IMPATIENCE_PUBLIC_METRICS is on.\n"
            return PlainTextResponse(advice, 404)
        return Response(runtime.metrics.text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    @router.get(SOCKET_PATH)
    async def not_an_upgrade() -> Response:
        advice = "This address takes WebSockets. If there is a proxy, it must pass the Upgrade header on.\n"
        return PlainTextResponse(advice, 426, {"Upgrade": "websocket"})

    @router.get("/api/{unknown:path}")
    async def unknown_route(unknown: str) -> Response:
        raise RefusedError(Refusal.NO_SUCH_ROUTE)

    return router


def _came_through_a_proxy(request: Request, config: Config) -> bool:
    # nginx adds no header unless it is told to, but then it long spoke HTTP/1.0, as no scraper does.
    if proxies.shows_a_proxy(request.headers.getlist) or request.scope["http_version"] == "1.0":
        return True
    # Whoever asks for the public address has been passed on, unless that address is this very port.
    public = urlsplit(config.public_url or "")
    if not public.netloc or (public.scheme, public.port or 80) == ("http", request.scope["server"][1]):
        return False
    return origin_of(public.geturl()) == origin_of(f"{public.scheme}://{request.headers.get('Host', '')}")


async def _read_only(request: Request, error: Exception) -> Response:
    return PlainTextResponse("These routes are read-only.\n", 405, {"Allow": "GET, HEAD"})
