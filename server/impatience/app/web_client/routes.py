"""The web client's page, and its files."""

from fastapi import APIRouter, Request, Response

from impatience.app.web_client.files import ClientFiles, client_folder
from impatience.protocol.refusals import Refusal, RefusedError, require

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)


def web_client_routes() -> APIRouter:
    router, files = APIRouter(include_in_schema=False), ClientFiles(client_folder())

    def send(name: str, request: Request) -> Response:
        file = files.get(name)
        if file is None:
            raise RefusedError(Refusal.NO_SUCH_FILE)
        headers = {"Vary": "Accept-Encoding"}
        if file.type.startswith(("text/html", "image/svg")):
            headers["Content-Security-Policy"] = _POLICY
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.type)
        return Response(file.plain, 200, headers, file.type)

    @router.get("/static/{name:path}")
    async def static_file(name: str, request: Request) -> Response:
        return send(name, request)

    @router.get("/{path:path}")
    async def page(path: str, request: Request) -> Response:
        # The client has its own router, and its own page for an address that it does not know.
        require("." not in path or path.startswith("r/"), Refusal.NO_SUCH_FILE)
        return send("index.html", request)

    return router
