"""The web client's pages, and its files."""

import time
from pathlib import Path

from fastapi import APIRouter, Request, Response

from impatience.app.web_client.files import ClientFiles, File, client_folder, list_files
from impatience.app.web_client.pages import POLICY, Pages
from impatience.protocol.refusals import Refusal, RefusedError

_FOR_GOOD = "public, max-age=31536000, immutable"
_SECONDS_BETWEEN_CHECKS = 0.5


class WebClient:
    """The client in a folder, read again when a page is asked for after a file has changed."""

    def __init__(self, folder: Path, base: str) -> None:
        self._folder, self._base = folder, base
        self._stamps: dict[str, int] = {}
        self._read_if_changed()

    def refresh(self) -> None:
        # Looking at every file takes milliseconds, which a flood of requests must not multiply.
        if time.monotonic() - self._checked_at >= _SECONDS_BETWEEN_CHECKS:
            self._read_if_changed()

    def _read_if_changed(self) -> None:
        self._checked_at = time.monotonic()
        paths = list_files(self._folder)
        stamps = {name: path.stat().st_mtime_ns for name, path in paths.items()}
        if stamps != self._stamps:
            self.pages, self._stamps = Pages(ClientFiles(paths), self._base), stamps


def _send(file: File, request: Request, policy: str = POLICY, caching: str = "no-cache") -> Response:
    headers = {"Cache-Control": caching}
    if file.type.startswith(("text/html", "image/svg")):
        headers["Content-Security-Policy"] = policy
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.type)
    return Response(file.plain, 200, headers, file.type)


def web_client_routes(base: str) -> APIRouter:
    router, client = APIRouter(include_in_schema=False), WebClient(client_folder(), base)

    @router.get("/static/{name:path}")
    async def static_file(name: str, request: Request) -> Response:
        if name not in client.pages.files.by_hashed_name:
            # With several processes, another may have served the page that names an edited file.
            client.refresh()
        files = client.pages.files
        if name in files.by_hashed_name:
            return _send(files.by_hashed_name[name], request, caching=_FOR_GOOD)
        if name in files.by_name:
            return _send(files.by_name[name], request)
        raise RefusedError(Refusal.NO_SUCH_FILE)

    @router.get("/{path:path}")
    async def page(path: str, request: Request) -> Response:
        client.refresh()
        if (html := client.pages.at(f"/{path}")) is None:
            raise RefusedError(Refusal.NO_SUCH_FILE)
        return _send(html, request, client.pages.policy)

    return router
