"""Files as cloud drives, browsers and mail hand them back: plain, compressed or compressed twice."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from xopen import xopen


class DamagedFileError(Exception):
    """The file cannot be unpacked, or is not the text that it should be."""


def unpacked(data: bytes) -> bytes:
    with _content(io.BytesIO(data)) as content:
        return content.read()


def unpacked_json_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. Raises `OSError` if the file will not open."""
    # Opened again by its number it has no name, which xopen would trust over its content.
    with (
        path.open("rb") as named,
        open(named.fileno(), "rb", closefd=False) as file,
        _content(file) as content,
    ):
        encoding = json.detect_encoding(cast(io.BufferedReader, content).peek(4))
        for number, line in enumerate(io.TextIOWrapper(content, encoding), 1):
            if line.strip():
                yield number, line


@contextmanager
def _content(file: BinaryIO) -> Iterator[BinaryIO]:
    try:
        with xopen(file, "rb", threads=0) as once, xopen(once, "rb", threads=0) as twice:
            yield twice
    except Exception as error:  # Each of xopen's decompressors has errors of its own.
        raise DamagedFileError from error
