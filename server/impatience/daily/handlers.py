"""The daily challenge, and leagues."""

import asyncio

from impatience.daily.attempts import attempt_code, attempt_room
from impatience.daily.routes import league_by_code
from impatience.deals import pool
from impatience.gateway.session import Session, handles
from impatience.leagues import service as leagues
from impatience.leagues.store import StoredLeague
from impatience.protocol import replies
from impatience.protocol import requests
from impatience.protocol.refusals import require


@handles(requests.Daily)
async def daily(session: Session, request: requests.Daily) -> None:
    session.cancel_background(request)
    await session.context.store.players.keep(session.guest)
    if await _enter_attempt(session, request.variant):
        return
    came_from = session.place

    async def wait_for_the_deal() -> None:
        while True:
            await asyncio.sleep(pool.RETRY_SECONDS)
            require(
                session.place in (None, came_from), "You went into another room, so the daily did not start."
            )
            if await _enter_attempt(session, request.variant):
                return

    session.in_background(request, wait_for_the_deal)


@handles(requests.CreateLeague)
async def create_league(session: Session, request: requests.CreateLeague) -> None:
    store = session.context.store
    session.limits.leagues.spend(session.address)
    await store.players.keep(session.guest)
    await _send_league(session, await leagues.found(store, session.guest.id, request.name))


@handles(requests.JoinLeague)
async def join_league(session: Session, request: requests.JoinLeague) -> None:
    store = session.context.store
    league = await league_by_code(session.site, session.address, request.code)
    await store.players.keep(session.guest)
    await _send_league(session, await leagues.join(store, session.guest.id, league.code))


@handles(requests.LeaveLeague)
async def leave_league(session: Session, request: requests.LeaveLeague) -> None:
    league = await league_by_code(session.site, session.address, request.code)
    player = request.player or session.guest.id
    await leagues.leave(session.context.store, league.code, player, by=session.guest.id)
    session.send(replies.LeftLeague(code=league.code, player=player))


async def _enter_attempt(session: Session, variant: str) -> bool:
    """False while the deal is being found."""
    code = await attempt_code(session.node, session.guest, variant)
    if code is None:
        return False
    async with attempt_room(session.node, code) as room:
        place = session.place
        if place and place[0] is room:
            await room.look_again(place[1], watching=False)
        else:
            session.move_to((room, await room.join(session.guest, session.outbox)))
    return True


async def _send_league(session: Session, league: StoredLeague) -> None:
    session.send(replies.League(**dict(await leagues.describe(session.context.store, league))))
