"""Web addresses in the one form that a browser sends: lower case, Punycode, and no default port."""

import re

from pydantic import HttpUrl, ValidationError

_SUB_PATH = re.compile(r"(/[\w.~-]+)*", re.ASCII)
_OWN_PATHS = ("/api", "/static", "/ws", "/healthz", "/metrics")


def origin_of(url: str) -> str | None:
    """The scheme, host and port, or None if this is no web address."""
    return _split(url)[0]


def path_of(url: str) -> str:
    """With no slash at its end, so "" for the root."""
    return _split(url)[1]


def checked_origin(url: str) -> str:
    origin = origin_of(url)
    if origin is None:
        raise ValueError("Write it as https://cards.example")
    return origin


def checked_site_url(url: str) -> str:
    origin, path = _split(url)
    if origin is None or re.search("[?#@]", url):
        raise ValueError("Write it as https://cards.example, or as https://example.org/cards")
    if not _SUB_PATH.fullmatch(path):
        raise ValueError("Its path may hold only the letters A to Z, digits, and - . _ ~ between slashes")
    if path in _OWN_PATHS:
        raise ValueError(f"The server has a {path} of its own, so choose another path")
    return origin + path


def _split(url: str) -> tuple[str | None, str]:
    try:
        parsed = HttpUrl(url)
    except ValidationError:
        return None, ""
    is_default = parsed.port == (443 if parsed.scheme == "https" else 80)
    port = "" if is_default else f":{parsed.port}"
    return f"{parsed.scheme}://{parsed.host}{port}", (parsed.path or "").rstrip("/")
