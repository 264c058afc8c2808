"""The web client's files. They are listed once, and a request can only name one on the list."""

import gzip
from dataclasses import dataclass
from pathlib import Path

import impatience

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True, slots=True)
class File:
    type: str
    plain: bytes
    gzipped: bytes


def client_folder() -> Path:
    """Inside the package when installed from a wheel, and beside `server/` in a checkout."""
    package = Path(impatience.__file__).parent
    installed = package / "client_web"
    return installed if installed.is_dir() else package.parent.parent / "client_web"


class ClientFiles:
    def __init__(self, folder: Path) -> None:
        self._paths = {
            path.relative_to(folder).as_posix(): path
            for path in folder.rglob("*")
            if path.suffix in _TYPES and path.is_file()
        }
        self._cache: dict[str, tuple[int, File]] = {}

    def get(self, name: str) -> File | None:
        path = self._paths.get(name)
        if path is None:
            return None
        changed = path.stat().st_mtime_ns
        if name not in self._cache or self._cache[name][0] != changed:
            plain = path.read_bytes()
            self._cache[name] = changed, File(_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0))
        return self._cache[name][1]
