"""What a webhook says, in each service's form, and when to try again."""

import html
import math
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal

from pydantic import BaseModel

from impatience.protocol.terms import WebhookFormat

PLACES_IN_CHAT = 10
_LONGEST_FOR_DISCORD = 2000
_SUPPRESS_EMBEDS = 1 << 2
REST_MS = 2000
"""Between two posts of one club. Slack takes one a second."""
_BACKOFF_MS = (5000, 30_000, 120_000, 600_000)
_LONGEST_REST_MS = 3_600_000


class Placing(BaseModel):
    place: int
    player: str
    points: int


class Notice(BaseModel):
    """Its fields' names are stored. Players' names are not: they are looked up when it is sent."""

    event: Literal["starting_soon", "results", "test"]
    title: str
    path: str
    starts_at: int | None = None
    standings: list[Placing] = []
    tries: int = 0


def payload(
    form: WebhookFormat, notice: Notice, names: Mapping[str, str], site: str | None
) -> dict[str, Any]:
    url, seconds = site and site + notice.path, (notice.starts_at or 0) // 1000
    if form == "discord":
        text = _text(notice, names, url, _for_discord, f"<t:{seconds}:R>")
        return {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    if form == "slack":
        text = _text(notice, names, url, _for_slack, f"<!date^{seconds}^at {{time}}|soon>")
        return {"text": text, "unfurl_links": False}
    standings = [dict(placing) | {"name": names[placing.player]} for placing in notice.standings]
    return {
        "event": notice.event,
        "name": notice.title,
        "url": url,
        "starts_at": notice.starts_at,
        "standings": standings,
    }


def format_for(origin: str) -> WebhookFormat:
    if re.search(r"[/.]discord(app)?\.com$", origin):
        return "discord"
    return "slack" if origin.endswith(".slack.com") else "json"


def rest_ms(headers: Mapping[str, str]) -> int:
    """How long the service asks to be left alone. The headers' names are in lower case."""
    asked = headers.get("retry-after")
    if asked is None and headers.get("x-ratelimit-remaining") == "0":
        asked = headers.get("x-ratelimit-reset-after")
    seconds = float(asked) if asked and re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", asked) else 0
    return min(max(math.ceil(1000 * seconds), REST_MS), _LONGEST_REST_MS)


def backoff_ms(status: int | None, tries: int) -> int | None:
    """Until the next try, or None if there is to be none. No status means that no answer came."""
    may_pass = status is None or status == 429 or status >= 500
    return _BACKOFF_MS[tries - 1] if may_pass and tries <= len(_BACKOFF_MS) else None


def _text(
    notice: Notice, names: Mapping[str, str], url: str | None, plain: Callable[[str], str], when: str
) -> str:
    title = plain(notice.title)
    heading = {
        "starting_soon": f"{title} starts {when}.",
        "results": f"Results of {title}:",
        "test": f"This is a test. The tournaments of {title} will be announced here.",
    }[notice.event]
    places = [
        f"#{each.place} {plain(names[each.player])}: {each.points}"
        for each in notice.standings[:PLACES_IN_CHAT]
    ]
    while (
        len((text := "\n".join([heading, *places, url or ""]).strip()).encode("utf-16"))
        > 2 * _LONGEST_FOR_DISCORD
    ):
        places.pop()
    return text


def _defused(name: str) -> str:
    """A zero-width space after these keeps a name from being a mention, a link or an emoji's code."""
    return re.sub(r"[@:<]|\.(?=\w)", "\\g<0>\u200b", name)


def _for_discord(name: str) -> str:
    return re.sub(r"[\\*_~`|>#\[\]()-]", r"\\\g<0>", _defused(name))


def _for_slack(name: str) -> str:
    # Slack has no way to escape its marks, but they count only at the edge of a word.
    return html.escape(re.sub(r"[*_~`]", "\u200b\\g<0>\u200b", _defused(name)), quote=False)
