"""HTTP responses, with the headers that all of them carry."""

import gzip
import hashlib
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from pydantic_core import to_json
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from impatience.protocol.refusals import ErrorCode, RefusedError

_DOCUMENT_TYPES = ("text/html", "image/svg+xml")
_DOCUMENT_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
}
_STATUS: dict[ErrorCode, int] = {
    "not_allowed": 403,
    "not_found": 404,
    "no_such_room": 404,
    "rate_limited": 429,
    "unavailable": 503,
}
_WORTH_COMPRESSING = 300


@dataclass(frozen=True, slots=True)
class Content:
    """A body, ready to send in either encoding."""

    type: str
    plain: bytes
    gzipped: bytes | None
    etag: str

    @classmethod
    def of(cls, content_type: str, body: bytes, effort: int = 3) -> Self:
        gzipped = gzip.compress(body, effort, mtime=0) if len(body) > _WORTH_COMPRESSING else None
        return cls(content_type, body, gzipped, f'W/"{hashlib.sha256(body).hexdigest()[:12]}"')

    @classmethod
    def json(cls, document: object) -> Self:
        return cls.of("application/json", to_json(document))

    @classmethod
    def text(cls, text: str) -> Self:
        return cls.of("text/plain; charset=utf-8", f"{text}\n".encode())


def respond(request: Request, content: Content, status: int = 200) -> Response:
    headers = Headers(_DOCUMENT_HEADERS if content.type.startswith(_DOCUMENT_TYPES) else {})
    headers["X-Content-Type-Options"] = "nosniff"
    headers.update({"Connection": "close", "Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
    if status == HTTPStatus.OK:
        headers["ETag"] = content.etag
        if content.etag in _header(request, "If-None-Match"):
            return Response(304, "Not Modified", headers)
    body = content.plain
    if content.gzipped and "gzip" in _header(request, "Accept-Encoding"):
        body, headers["Content-Encoding"] = content.gzipped, "gzip"
    headers.update({"Content-Type": content.type, "Content-Length": str(len(body))})
    if status == HTTPStatus.METHOD_NOT_ALLOWED:
        headers["Allow"] = "GET, HEAD"
    return Response(status, HTTPStatus(status).phrase, headers, b"" if request.method == "HEAD" else body)


def refuse(request: Request, refusal: RefusedError) -> Response:
    content = Content.json({"code": refusal.code, "message": str(refusal)})
    return respond(request, content, _STATUS.get(refusal.code, 400))


def _header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))
