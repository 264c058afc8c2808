"""What a request's headers say of whoever made it: which page, which browser, and the token in its cookie."""

import hashlib
from dataclasses import dataclass, field

from starlette.requests import cookie_parser

from impatience.gateway import proxies
from impatience.runtime.config import Config
from impatience.runtime.urls import origin_of

_LONGEST_HEADER = 200


@dataclass(frozen=True, slots=True)
class Caller:
    user_agent: str
    origin: str | None
    """Only for a page of this site. A program has none, and a friend's site does not count."""
    cookie: str = field(repr=False)


def caller_of(header: proxies.HeaderValues, config: Config) -> Caller:
    origin, cookie = own_origin(header, config), ""
    # A browser may send the cookie whichever page asks, so it counts only together with the origin.
    if origin:
        cookie = cookie_parser("; ".join(header("Cookie"))).get(cookie_name(origin, config.base_path), "")
    return Caller("".join(header("User-Agent"))[:_LONGEST_HEADER], origin, cookie[:_LONGEST_HEADER])


def own_origins(header: proxies.HeaderValues, config: Config) -> set[str | None]:
    """A page cannot set the headers that name the host, so those need no trusted proxy."""
    addresses = [f"{scheme}://{host}" for scheme in ("http", "https") for host in proxies.hosts(header)[:4]]
    return set(map(origin_of, [*addresses, config.public_url or ""])) - {None}


def own_origin(header: proxies.HeaderValues, config: Config) -> str | None:
    if len(stated := header("Origin")) == 1 and origin_of(stated[0]) in own_origins(header, config):
        return origin_of(stated[0])
    return None


def cookie_name(origin: str, base: str) -> str:
    """Cookies take no notice of a port, so the name keeps sites on one host apart.

    Over HTTPS its prefix stops a plain page from planting one. At the root it stops a neighbouring host too.
    """
    prefix = ("__Secure-" if base else "__Host-") if origin.startswith("https:") else ""
    return f"{prefix}impatience-{hashlib.sha256((origin + base).encode()).hexdigest()[:8]}"
