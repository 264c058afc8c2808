"""Compression for what stays long in Redis. This is the stored format: see `FORMAT` before changing it.

A packed value is `z`, its size unpacked, a colon, and zlib's stream in Base64. It is text like everything
else in Redis, so that scripts, backups and `redis-cli` need no second way to carry it. No JSON starts so.
The stream holds parts, each after its length.
"""

import struct
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from impatience.runtime.steps import Steps

HEADER_BYTES = 16
"""So much of a value's start is enough for `is_packed` and `unpacked_size`."""

_MARK = b"z"
_LENGTH = struct.Struct("<I")
_NUMBER_BYTES = 8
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
        stream.append(deflate.compress(_LENGTH.pack(len(part))))
        for start in range(0, len(part), _PLAIN_PER_STEP):
            yield
            stream.append(deflate.compress(part[start : start + _PLAIN_PER_STEP]))
        stream.append(deflate.flush(zlib.Z_FULL_FLUSH))
        size += len(part)
    return b"%b%d:%b" % (_MARK, size, b64encode(b"".join([*stream, deflate.flush()])))


def unpack(packed: bytes) -> Steps[Iterator[bytes]]:
    """The parts. Raises `zlib.error`."""
    inflate, content = zlib.decompressobj(), bytearray()
    for start in range(packed.index(b":") + 1, len(packed), _PACKED_PER_STEP):
        content += inflate.decompress(b64decode(packed[start : start + _PACKED_PER_STEP]))
        yield
    if not inflate.eof:
        raise zlib.error("a packed value is cut short")
    return _parts_in(memoryview(content))


def series_as_parts(series: Iterable[int]) -> tuple[bytes, bytes]:
    """Numbers that change little, such as a run's times, in the form that compresses best.

    That is their differences, with the first bytes of all together, then the second bytes, and so on.
    The first are nearly random and the others are not, so they make two parts.
    """
    changes = [later - earlier for earlier, later in pairwise([0, *series])]
    raw = struct.pack(f"<{len(changes)}q", *changes)
    first, *others = (raw[place::_NUMBER_BYTES] for place in range(_NUMBER_BYTES))
    return first, b"".join(others)


def next_series(parts: Iterator[bytes]) -> Iterator[int]:
    """Takes the two parts that `series_as_parts` made."""
    by_place = next(parts) + next(parts)
    count, raw = len(by_place) // _NUMBER_BYTES, bytearray(len(by_place))
    for place in range(_NUMBER_BYTES):
        raw[place::_NUMBER_BYTES] = by_place[place * count : (place + 1) * count]
    return accumulate(struct.unpack(f"<{count}q", raw))


def _parts_in(content: memoryview) -> Iterator[bytes]:
    while content:
        end = _LENGTH.size + _LENGTH.unpack_from(content)[0]
        yield bytes(content[_LENGTH.size : end])
        content = content[end:]
