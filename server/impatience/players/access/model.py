"""What is kept of a device, and what a browser's User-Agent says of it."""

import re

from pydantic import BaseModel

from impatience.protocol import documents

_ID_LENGTH = 16
# Each browser also claims to be those after it.
_BROWSERS = {
    "Edge": "Edg(e|A|iOS)?/",
    "Opera": "OPR/",
    "Samsung Internet": "SamsungBrowser/",
    "Firefox": "Firefox/|FxiOS/",
    "Chrome": "Chrome/|CriOS/",
    "Safari": "Safari/|iPhone|iPad",
    "Python": "^Python/",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "ChromeOS": "CrOS",
    "Windows": "Windows",
    "Mac": "Macintosh",
    "Linux": "Linux",
}


class Usage(BaseModel):
    """Where a token or a passkey was made, and when it was used. Its fields' names are stored."""

    browser: str | None
    system: str | None
    added_at: int | None
    seen_at: int | None


class StoredPasskey(Usage):
    public_key: str
    sign_count: int


UNKNOWN_USAGE = Usage(browser=None, system=None, added_at=None, seen_at=None)
"""Of a token from 243c8f3 that has not been used since."""


def first_usage(user_agent: str, now: int) -> Usage:
    def first_named(patterns: dict[str, str]) -> str | None:
        return next((name for name, pattern in patterns.items() if re.search(pattern, user_agent)), None)

    return Usage(browser=first_named(_BROWSERS), system=first_named(_SYSTEMS), added_at=now, seen_at=now)


def device_id(digest: str) -> str:
    return digest[:_ID_LENGTH]


def shown(id_: str, usage: Usage) -> documents.Credential:
    return documents.Credential(id=id_, **usage.model_dump(include=set(Usage.model_fields)))
