"""The web client's pages, and its files."""

import asyncio
import functools
import logging
import math
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import File, SourceError, client_folder, list_files
from impatience.app.web_client.pages import POLICY, Pages, Preview, with_preview
from impatience.protocol.refusals import Refusal, RefusedError

log = logging.getLogger(__name__)

_FOR_GOOD = "public, max-age=31536000, immutable"
_SECONDS_BETWEEN_CHECKS = 0.5


@functools.lru_cache(maxsize=1)
def _build(base: str, stamped: tuple[tuple[str, Path, int], ...]) -> Pages:
    return Pages(Build({name: path for name, path, _ in stamped}), base)


class WebClient:
    """The client in a folder. It is built when first asked for, and again after a file has changed."""

    def __init__(self, folder: Path, base: str) -> None:
        self._folder, self._base = folder, base
        self._checking = asyncio.Lock()
        self._checked_at = -math.inf
        self._pages: Pages | SourceError | None = None

    async def pages(self) -> Pages | SourceError:
        async with self._checking:
            # Looking at every file takes milliseconds, which a flood of requests must not multiply.
            if not self._pages or time.monotonic() - self._checked_at >= _SECONDS_BETWEEN_CHECKS:
                self._pages = await asyncio.to_thread(self._read)
                self._checked_at = time.monotonic()
            return self._pages

    def _read(self) -> Pages | SourceError:
        paths = list_files(self._folder).items()
        try:
            return _build(self._base, tuple((name, path, path.stat().st_mtime_ns) for name, path in paths))
        except SourceError as error:
            log.error("The web client cannot be served. %s", error)
            return error


def _send(file: File, request: Request, policy: str = POLICY, caching: str = "no-cache") -> Response:
    headers = {"Cache-Control": caching}
    if file.type.startswith(("text/html", "image/svg")):
        headers["Content-Security-Policy"] = policy
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.type)
    return Response(file.plain, 200, headers, file.type)


def web_client_routes(base: str, preview_of: Callable[[str, str], Awaitable[Preview | None]]) -> APIRouter:
    router, client = APIRouter(include_in_schema=False), WebClient(client_folder(), base)

    @router.get("/static/{name:path}")
    async def static_file(name: str, request: Request) -> Response:
        if isinstance(pages := await client.pages(), SourceError):
            return PlainTextResponse(f"{pages}\n", 500)
        if file := pages.build.by_hashed_name.get(name):
            return _send(file, request, caching=_FOR_GOOD)
        if file := pages.build.sources.get(name):
            return _send(file, request)
        raise RefusedError(Refusal.NO_SUCH_FILE)

    @router.get("/{path:path}")
    async def page(path: str, request: Request) -> Response:
        if isinstance(pages := await client.pages(), SourceError):
            return PlainTextResponse(f"{pages}\n", 500)
        if (html := pages.at(f"/{path}")) is None:
            raise RefusedError(Refusal.NO_SUCH_FILE)
        if preview := await preview_of(f"/{path}", request.state.address):
            html = with_preview(html, preview)
        return _send(html, request, pages.policy)

    return router
