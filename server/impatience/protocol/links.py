"""Finding a server from its address, or from a link to one of its pages."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

SOCKET_PATH = "/ws"

_PAGE = re.compile(
    r"/(?:(?:r|w|l|t|overlay|replay|ghost|review|players)/.+|(?:daily|rules|find|ladder)(?:/.+)?|me|link|clubs|offline)$",
    re.IGNORECASE,
)


def socket_url(url: str) -> str:
    """The site may be on a sub-path. An address that ends in the socket's path is taken as it is."""
    parts = urlsplit(url if "://" in url else f"//{url}")
    scheme, path = "wss" if parts.scheme in ("https", "wss") else "ws", parts.path.rstrip("/")
    if not path.endswith(SOCKET_PATH):
        path = _PAGE.sub("", path) + SOCKET_PATH
    return f"{scheme}://{parts.netloc}{path}"


def is_this_machine(url: str) -> bool:
    """Such an address would mean something else to a friend, or to a web proxy."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
