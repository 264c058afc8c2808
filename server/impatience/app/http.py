"""Answers every HTTP request that is not a WebSocket."""

from urllib.parse import parse_qsl, unquote

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from websockets.http11 import Request, Response

from impatience.app.responses import Content, refuse, respond
from impatience.app.web_client.files import StaticFiles, client_folder
from impatience.daily import routes as boards  # noqa: F401
from impatience.gateway.limits import BYTES_PER_TOKEN
from impatience.gateway.session import Site, as_refusal
from impatience.protocol.refusals import RefusedError
from impatience.rooms.routes import ROUTES, Call


class Http:
    def __init__(self, site: Site) -> None:
        self._site, self._context = site, site.node.context
        self._static = StaticFiles(client_folder())

    async def answer(self, request: Request, address: str) -> Response:
        if request.method not in ("GET", "HEAD"):
            return respond(request, Content.text("These routes are read-only."), 405)
        raw_path, _, query = request.path.partition("?")
        path = unquote(raw_path).rstrip("/")
        try:
            if path == "/healthz":
                healthy = await self._context.health.check()
                return respond(
                    request,
                    Content.text("ok" if healthy else "Redis is unavailable."),
                    200 if healthy else 503,
                )
            if path == "/metrics":
                return respond(request, Content.of(CONTENT_TYPE_PLAIN_0_0_4, self._context.metrics.text()))
            if path.startswith("/api/"):
                return respond(request, await self._call(path, dict(parse_qsl(query)), address))
            return respond(request, self._file(path))
        except Exception as error:
            return refuse(request, as_refusal(error))

    async def _call(self, path: str, query: dict[str, str], address: str) -> Content:
        self._site.limits.requests.spend(address)
        for pattern, answer in ROUTES:
            if match := pattern.fullmatch(path):
                content = await answer(Call(self._site, address, match.groupdict(), query))
                self._site.limits.requests.charge(address, len(content.plain) // BYTES_PER_TOKEN)
                return content
        raise RefusedError("not_found", "There is no such route.")

    def _file(self, path: str) -> Content:
        if path.startswith("/static/"):
            content = self._static.get(path.removeprefix("/static/"))
        else:
            # The client has its own router, and its own page for an address that it does not know.
            content = None if "." in path and not path.startswith("/r/") else self._static.get("index.html")
        if content is None:
            raise RefusedError("not_found", "There is no such file.")
        return content
