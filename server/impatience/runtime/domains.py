"""The name that `--domain` is given."""

import re
from urllib.parse import urlsplit

from impatience.runtime.urls import origin_of, path_of

_NAME = re.compile(r"([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.)*[a-z]([a-z0-9-]{0,61}[a-z0-9])?")
_PRIVATE = (".localhost", ".local", ".internal", ".home.arpa")
_EXAMPLES = (".example", ".test", ".invalid", ".example.com", ".example.net", ".example.org")


def checked_domain(text: str) -> str:
    """In lower case and Punycode. A pasted `https://cards.example/` will do."""
    address = text.split("://", 1)[-1]
    if re.search(r":\d+/?$", address) and not address.startswith("["):
        raise ValueError("Give the name alone, and the port with --https-port")
    url = f"https://{address}"
    name = (urlsplit(origin_of(url) or "").hostname or "").removesuffix(".")
    if not _NAME.fullmatch(name) or path_of(url) or re.search("[?#@]", address):
        raise ValueError("Give one name, such as cards.example, with no path. An IP address will not do")
    return name


def is_loopback(domain: str) -> bool:
    return f".{domain}".endswith(".localhost")


def is_private(domain: str) -> bool:
    """Whether it means something only on this machine or its network."""
    return "." not in domain or f".{domain}".endswith(_PRIVATE)


def is_an_example(domain: str) -> bool:
    return f".{domain}".endswith(_EXAMPLES)
