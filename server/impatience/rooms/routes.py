"""The JSON routes under /api."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from impatience.app.responses import Content
from impatience.engine import VARIANTS
from impatience.gateway.session import Site
from impatience.races.archive import public_record
from impatience.sharing.qr import qr_svg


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
    return Content.of("image/svg+xml", qr_svg(call.query.get("text", "")))
