"""The JSON routes for leaderboards and leagues."""

import re

from impatience.app.responses import Content
from impatience.daily import leaderboards
from impatience.daily.calendar import parse_period
from impatience.daily.leaderboard_store import Window
from impatience.engine import NotationError, get_variant
from impatience.gateway.session import Site
from impatience.leagues import service as leagues
from impatience.leagues.store import StoredLeague
from impatience.protocol.refusals import RefusedError
from impatience.rooms.routes import Call, route

_LONGEST_PAGE = 100
_LARGEST_OFFSET = 999_999_999


@route("/api/daily/<variant>")
@route("/api/daily/<variant>/<period>")
async def public_board(call: Call) -> Content:
    return await _board(call, among=None)


@route("/api/leagues/<code>")
async def league(call: Call) -> Content:
    found = await league_by_code(call.site, call.address, call.path["code"])
    return Content.json(await leagues.describe(call.site.node.context.store, found))


@route("/api/leagues/<code>/<variant>")
@route("/api/leagues/<code>/<variant>/<period>")
async def league_board(call: Call) -> Content:
    found = await league_by_code(call.site, call.address, call.path["code"])
    return await _board(call, among=found.members)


async def league_by_code(site: Site, address: str, typed: str) -> StoredLeague:
    """The code is a league's only secret, so an address that has guessed too much learns nothing more."""
    guesses = site.limits.wrong_codes
    if guesses.is_spent(address):
        raise guesses.refusal()
    try:
        return await leagues.find(site.node.context.store, typed)
    except RefusedError:
        guesses.spend(address)
        raise


async def _board(call: Call, among: list[str] | None) -> Content:
    context = call.site.node.context
    try:
        variant = get_variant(call.path["variant"]).id
    except NotationError as error:
        raise RefusedError("not_found", str(error)) from None
    period = parse_period(call.path.get("period"), context.clock.now())
    window = Window(
        offset=_number(call, "offset", 0, _LARGEST_OFFSET),
        limit=_number(call, "limit", _LONGEST_PAGE, _LONGEST_PAGE),
        player=call.query.get("player", "").strip().lower(),
    )
    return Content.json(await leaderboards.board(context.store, variant, period, window, among))


def _number(call: Call, name: str, default: int, most: int) -> int:
    text = call.query.get(name, str(default)).strip()
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) > most:
        raise RefusedError("bad_message", f"?{name}= takes a whole number from 0 to {most}.")
    return int(text)
