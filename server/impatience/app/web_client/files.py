"""The web client's files, and the addresses that they are served at."""

import gzip
import hashlib
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

import impatience

STATIC = "/static/"

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".map": "application/json",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
_HASH_LENGTH = 10
_QUICK_TO_GZIP_BYTES = 16_384


class SourceError(ValueError):
    """Something in the client's source that cannot be served. The message says where."""


@dataclass(frozen=True)
class File:
    name: str
    """A path within the client's folder, such as "app/main.js"."""
    plain: bytes

    @property
    def type(self) -> str:
        return _TYPES[PurePosixPath(self.name).suffix]

    @property
    def text(self) -> str:
        """The same on a checkout with Windows line ends, so that hashes are too."""
        return self.plain.decode("utf-8-sig").replace("\r\n", "\n")

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.plain, mtime=0)

    @property
    def is_slow_to_gzip(self) -> bool:
        """That is a large file, the first time."""
        return len(self.plain) > _QUICK_TO_GZIP_BYTES and "gzipped" not in vars(self)

    @cached_property
    def hashed_name(self) -> str:
        """With the hash of the content: "app/main.0f3a9c1b2d.js"."""
        stem, suffix = posixpath.splitext(self.name)
        return f"{stem}.{hashlib.sha256(self.plain).hexdigest()[:_HASH_LENGTH]}{suffix}"


def client_folder() -> Path:
    """Inside the package when installed from a wheel, and beside `server/` in a checkout."""
    package = Path(impatience.__file__).parent
    installed = package / "client_web"
    return installed if installed.is_dir() else package.parent.parent / "client_web"


def list_files(folder: Path) -> dict[str, Path]:
    """Those that may be served, by name."""
    return {name: folder / name for name, _ in stamp_files(folder)}


def stamp_files(folder: Path | str, prefix: str = "") -> Iterator[tuple[str, int]]:
    """Their names, and when each was changed. A node asks often, and `Path.rglob` is several times slower."""
    with os.scandir(folder) as entries:
        found = sorted(entries, key=lambda entry: entry.name)
    for entry in found:
        if entry.is_dir(follow_symlinks=False):
            yield from stamp_files(entry.path, f"{prefix}{entry.name}/")
        elif posixpath.splitext(entry.name)[1] in _TYPES and entry.is_file():
            yield prefix + entry.name, entry.stat().st_mtime_ns


def resolve(importer: str, relative: str) -> str:
    """The name of the file that `importer` calls `relative`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
