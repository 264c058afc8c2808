"""The web client's files, and the addresses that they are served at."""

import gzip
import hashlib
import posixpath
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
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES and path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def resolve(importer: str, relative: str) -> str:
    """The name of the file that `importer` calls `relative`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
