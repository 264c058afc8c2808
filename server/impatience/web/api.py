"""The JSON routes under /api."""

import io
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import segno

from impatience.engine import VARIANTS
from impatience.race.refusal import RefusedError
from impatience.service.archive import public_record
from impatience.web.responses import Content
from impatience.web.session import Site

_LONGEST_QR_TEXT = 300


@dataclass(frozen=True, slots=True)
class Call:
    site: Site
    address: str
    path: dict[str, str]
    """The named parts of the route's pattern."""
    query: dict[str, str]


Route = Callable[[Call], Awaitable[Content]]

ROUTES: list[tuple[re.Pattern[str], Route]] = []


def route(pattern: str) -> Callable[[Route], Route]:
    """Register a route, with parts such as `<race>` in its pattern."""

    def register(answer: Route) -> Route:
        ROUTES.append((re.compile(re.sub(r"<(\w+)>", r"(?P<\1>[^/]+)", pattern)), answer))
        return answer

    return register


@route("/api/variants")
async def variants(call: Call) -> Content:
    return Content.json({"variants": list(VARIANTS.values())})


@route("/api/races/<race>")
async def race(call: Call) -> Content:
    return Content.json(await public_record(call.site.node.context, call.path["race"].lower()))


@route("/api/rooms")
async def rooms(call: Call) -> Content:
    return Content.json({"rooms": await call.site.node.context.store.directory.listings()})


@route("/api/qr")
async def qr_code(call: Call) -> Content:
    text = call.query.get("text", "")
    if not 0 < len(text.encode()) <= _LONGEST_QR_TEXT:
        raise RefusedError("bad_message", f"Give ?text= with up to {_LONGEST_QR_TEXT} bytes.")
    svg = io.BytesIO()
    # Trying all eight masks would hold up the event loop for ten times as long.
    segno.make_qr(text, error="M", mask=2).save(
        svg, kind="svg", light="#fff", border=2, omitsize=True, xmldecl=False
    )
    return Content.of("image/svg+xml", svg.getvalue())
