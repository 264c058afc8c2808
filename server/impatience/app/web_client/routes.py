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

from impatience.app.web_client import languages, worker
from impatience.app.web_client.build import Build
from impatience.app.web_client.files import File, SourceError, client_folder, list_files, stamp_files
from impatience.app.web_client.pages import POLICY, Pages, Preview, with_preview
from impatience.protocol.refusals import Refusal, RefusedError

log = logging.getLogger(__name__)

_FOR_GOOD = "public, max-age=31536000, immutable"
_SECONDS_BETWEEN_CHECKS = 0.5
_BY_LANGUAGE = {"Vary": "Accept-Language, Cookie"}


_Stamped = tuple[tuple[str, int], ...]


@functools.lru_cache(maxsize=1)
def _builds(folder: Path, base: str, stamped: _Stamped) -> dict[str, Pages | SourceError]:
    """By language. An edit starts them afresh."""
    return {}


class WebClient:
    """The client in a folder. A language is built when first asked for, and again after an edit."""

    def __init__(self, folder: Path, base: str) -> None:
        self._folder, self._base = folder, base
        self._checking, self._building = asyncio.Lock(), asyncio.Lock()
        self._checked_at = -math.inf
        self._tags: list[str] = []
        self._built: dict[str, Pages | SourceError] = {}

    async def languages_for(self, request: Request) -> list[str]:
        """All of them, with the visitor's first."""
        async with self._checking:
            # Looking at every file takes milliseconds, which a flood of requests must not multiply.
            if time.monotonic() - self._checked_at >= _SECONDS_BETWEEN_CHECKS:
                await asyncio.to_thread(self._look_at_files)
                self._checked_at = time.monotonic()
        tags, wishes = self._tags, request.headers.get("Accept-Language", "")
        chosen = languages.choose(tags, request.cookies.get(languages.COOKIE), wishes)
        return sorted(tags, key=lambda tag: tag != chosen)

    async def pages(self, tag: str) -> Pages | SourceError:
        built = self._built
        if tag not in built:  # Visitors in a language that is ready do not wait for another.
            async with self._building:
                if tag not in built:
                    built[tag] = await asyncio.to_thread(self._build, tag)
        return built[tag]

    def _look_at_files(self) -> None:
        stamped = tuple(stamp_files(self._folder))
        self._tags = languages.tags_among([name for name, _ in stamped])
        self._built = _builds(self._folder, self._base, stamped)

    def _build(self, tag: str) -> Pages | SourceError:
        try:
            return Pages(Build(list_files(self._folder), tag), self._base)
        except SourceError as error:
            log.error("The web client cannot be served. %s", error)
            return error


async def _send(file: File, request: Request, policy: str = POLICY, caching: str = "no-cache") -> Response:
    headers = {"Cache-Control": caching}
    if file.type.startswith(("text/html", "image/svg")):
        headers["Content-Security-Policy"] = policy
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body = await asyncio.to_thread(lambda: file.gzipped) if file.is_slow_to_gzip else file.gzipped
        return Response(body, 200, headers | {"Content-Encoding": "gzip"}, file.type)
    return Response(file.plain, 200, headers, file.type)


def web_client_routes(base: str, preview_of: Callable[[str, str], Awaitable[Preview | None]]) -> APIRouter:
    router, client = APIRouter(include_in_schema=False), WebClient(client_folder(), base)

    @router.get("/static/{name:path}")
    async def static_file(name: str, request: Request) -> Response:
        # A page that is open may be from before its visitor chose another language.
        for tag in await client.languages_for(request):
            if isinstance(pages := await client.pages(tag), SourceError):
                return PlainTextResponse(f"{pages}\n", 500)
            if file := pages.build.by_hashed_name.get(name):
                return await _send(file, request, caching=_FOR_GOOD)
            if name == pages.shell.hashed_name:
                return await _send(pages.shell, request, pages.policy, _FOR_GOOD)
            if file := pages.build.sources.get(name):
                return await _send(file, request)
        raise RefusedError(Refusal.NO_SUCH_FILE)

    @router.get(worker.ADDRESS)
    async def service_worker(request: Request) -> Response:
        tag, *_ = await client.languages_for(request)
        if isinstance(pages := await client.pages(tag), SourceError):
            return PlainTextResponse(f"{pages}\n", 500)
        response = await _send(pages.worker, request)
        response.headers.update(_BY_LANGUAGE)
        return response

    @router.get("/{path:path}")
    async def page(path: str, request: Request) -> Response:
        tag, *_ = await client.languages_for(request)
        if isinstance(pages := await client.pages(tag), SourceError):
            return PlainTextResponse(f"{pages}\n", 500)
        if (html := pages.at(f"/{path}")) is None:
            raise RefusedError(Refusal.NO_SUCH_FILE)
        if preview := await preview_of(f"/{path}", request.state.address):
            html = with_preview(html, preview)
        response = await _send(html, request, pages.policy)
        response.headers.update({"Content-Language": tag, **_BY_LANGUAGE})
        return response

    return router
