"""The web client's files as they were at one moment. A request can only name one that was read then."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

import impatience

STATIC = "/static/"

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
_HASH_LENGTH = 10
_CSS_IMPORT = re.compile(r'^@import "(\.[^"]+)";$', re.MULTILINE)
_JSDOC_LINES = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class File:
    type: str
    plain: bytes

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.plain, mtime=0)

    @property
    def text(self) -> str:
        return self.plain.decode()


def client_folder() -> Path:
    """Inside the package when installed from a wheel, and beside `server/` in a checkout."""
    package = Path(impatience.__file__).parent
    installed = package / "client_web"
    return installed if installed.is_dir() else package.parent.parent / "client_web"


def list_files(folder: Path) -> dict[str, Path]:
    """Those that may be served, by name: a path within the folder, such as "app/main.js"."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES and path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def resolve(importer: str, relative: str) -> str:
    """The name of the file that `importer` calls `relative`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


def _without_jsdoc(source: str) -> str:
    """Types and their prose are a large part of a module. Lines keep their numbers, for stack traces."""
    return _JSDOC_LINES.sub(lambda found: "\n" * found[0].count("\n"), source)


class ClientFiles:
    """Each file under its own name, and under one with the hash of its content: "app/main.0f3a9c1b2d.js"."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self.by_name = {name: File(_TYPES[path.suffix], path.read_bytes()) for name, path in paths.items()}
        self.by_hashed_name: dict[str, File] = {}
        self.addresses: dict[str, str] = {}
        """The hashed address of each file, by its name."""
        for name, source in self.by_name.items():
            file = File(source.type, self.for_browsers(name))
            path, digest = PurePosixPath(name), hashlib.sha256(file.plain).hexdigest()[:_HASH_LENGTH]
            hashed_name = str(path.with_suffix(f".{digest}{path.suffix}"))
            self.by_hashed_name[hashed_name] = file
            self.addresses[name] = STATIC + hashed_name

    def for_browsers(self, name: str) -> bytes:
        if name.endswith(".css"):
            return self._whole_sheet(name).encode()
        if name.endswith(".js"):
            return _without_jsdoc(self.by_name[name].text).encode()
        return self.by_name[name].plain

    def _whole_sheet(self, name: str, importers: tuple[str, ...] = ()) -> str:
        """With its imports written out, so that it costs one request and its hash covers its parts."""
        if name in importers or name not in self.by_name:
            raise ValueError(f"{importers[-1]} imports {name}, which is missing or imports it in turn.")
        return _CSS_IMPORT.sub(
            lambda found: self._whole_sheet(resolve(name, found[1]), (*importers, name)),
            self.by_name[name].text,
        )
