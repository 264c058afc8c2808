"""A large HTTP answer made of pieces, which any number of answers can share.

Each piece is compressed on its own, once, and pieces in any order make a gzip stream (RFC 1952). So an answer
holds no copy of its body, however slowly it is read.
"""

import hashlib
import struct
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from impatience.gateway.http import etag_of, is_held_already

CHUNK_BYTES = 65_536

_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_GZIP_TRAILER = struct.Struct("<2sII")
"""The deflate stream's last block, then the checksum and the size of the plain body."""
_LAST_BLOCK = b"\x03\0"


@dataclass(frozen=True, slots=True)
class Piece:
    plain: bytes
    deflated: bytes
    digest: bytes


def as_pieces(texts: Iterable[bytes]) -> list[Piece]:
    deflate = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    # After a full flush the compressor refers to nothing that came before.
    return [
        Piece(text, deflate.compress(text) + deflate.flush(zlib.Z_FULL_FLUSH), hashlib.sha256(text).digest())
        for text in texts
    ]


def json_response(pieces: list[Piece], request: Request) -> Response:
    headers = {"ETag": etag_of(b"".join(piece.digest for piece in pieces))}
    if is_held_already(headers["ETag"], request.headers):
        return Response(status_code=304, headers=headers)
    body: Iterator[bytes]
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"], body = "gzip", _gzipped(pieces)
        size = len(_GZIP_HEADER) + sum(len(piece.deflated) for piece in pieces) + _GZIP_TRAILER.size
    else:
        body, size = (piece.plain for piece in pieces), sum(len(piece.plain) for piece in pieces)
    headers["Content-Length"] = str(size)
    return StreamingResponse(_in_chunks(body), headers=headers, media_type="application/json")


def _gzipped(pieces: list[Piece]) -> Iterator[bytes]:
    yield _GZIP_HEADER
    checksum = size = 0
    for piece in pieces:
        checksum, size = zlib.crc32(piece.plain, checksum), size + len(piece.plain)
        yield piece.deflated
    yield _GZIP_TRAILER.pack(_LAST_BLOCK, checksum, size % 2**32)


async def _in_chunks(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    chunk = b""
    for part in parts:
        for start in range(0, len(part), CHUNK_BYTES):
            if len(chunk) >= CHUNK_BYTES // 2:
                yield chunk
                chunk = b""
            chunk += part[start : start + CHUNK_BYTES]
    yield chunk
