"""What proxies say about a request, in all the headers and spellings that they use."""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

HeaderValues = Callable[[str], list[str]]
"""Gives every value of one header of a request."""

_SIGNS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Port",
    "X-Forwarded-Prefix",
    "X-Forwarded-Proto",
    "X-Real-IP",
    "CF-Connecting-IP",
    "True-Client-IP",
)
_WITH_PORT = re.compile(r"\[(.*)\](?::[\w.-]+)?|([\d.]+):[\w.-]+")


def shows_a_proxy(header: HeaderValues) -> bool:
    return any(map(header, _SIGNS))


def hops(header: HeaderValues) -> list[str]:
    """Whom each proxy had the request from, the nearest last."""
    return _items(header("X-Forwarded-For")) or _forwarded(header, "for") or _items(header("X-Real-IP"))


def hosts(header: HeaderValues) -> list[str]:
    """The names that the request was addressed to, on its way here."""
    return [*header("Host")[:1], *_items(header("X-Forwarded-Host")), *_forwarded(header, "host")]


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """From "192.0.2.1", "192.0.2.1:50123" or "[2001:db8::1]:50123". None for "unknown" and the like."""
    if with_port := _WITH_PORT.fullmatch(text):
        text = with_port[1] or with_port[2] or ""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def _items(values: list[str]) -> list[str]:
    return [item for value in values for part in value.split(",") if (item := part.strip(' \t"'))]


def _forwarded(header: HeaderValues, name: str) -> list[str]:
    """One parameter of each element of RFC 7239's header, or "" where it is missing.

    Quotes do not hide a comma here, or a client could open one to swallow what a proxy appends.
    """
    parameter = re.compile(rf'(?:^|;)\s*{name}="?([^";\s]*)', re.IGNORECASE)
    return [found[1] if (found := parameter.search(item)) else "" for item in _items(header("Forwarded"))]
