"""Compression for what stays long in Redis. This is the stored format: see `FORMAT` before changing it.

A packed value is `z`, its size unpacked, a colon, and zlib's stream in Base64. It is text like everything
else in Redis, so that scripts, backups and `redis-cli` need no second way to carry it. No JSON starts so.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable

from impatience.runtime.steps import Steps

HEADER_BYTES = 16
"""So much of a value's start is enough for `is_packed` and `unpacked_size`."""

_MARK = b"z"
_PLAIN_PER_STEP = 8192
_PACKED_PER_STEP = 4096
"""A multiple of four, as Base64 needs."""


def is_packed(value: bytes) -> bool:
    return value.startswith(_MARK)


def unpacked_size(packed: bytes) -> int:
    return int(packed[len(_MARK) : packed.index(b":")])


def pack(parts: Iterable[bytes]) -> Steps[bytes]:
    """Each part is coded by itself, which suits parts that are unlike, such as moves and times."""
    deflate, stream, size = zlib.compressobj(), [], 0
    for part in parts:
        for start in range(0, len(part), _PLAIN_PER_STEP):
            yield
            stream.append(deflate.compress(part[start : start + _PLAIN_PER_STEP]))
        stream.append(deflate.flush(zlib.Z_FULL_FLUSH))
        size += len(part)
    return b"%b%d:%b" % (_MARK, size, b64encode(b"".join([*stream, deflate.flush()])))


def unpack(value: bytes) -> Steps[bytes]:
    """The parts, joined. A value that is not packed is given back as it is. Raises `zlib.error`."""
    if not is_packed(value):
        return value
    inflate, parts = zlib.decompressobj(), []
    for start in range(value.index(b":") + 1, len(value), _PACKED_PER_STEP):
        parts.append(inflate.decompress(b64decode(value[start : start + _PACKED_PER_STEP])))
        yield
    if not inflate.eof:
        raise zlib.error("a packed value is cut short")
    return b"".join(parts)
