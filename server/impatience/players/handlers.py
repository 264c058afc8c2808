"""Saying hello, and looking after a guest identity."""

from impatience.engine import VARIANTS
from impatience.gateway.session import Session, handles
from impatience.profiles import service as profiles
from impatience.protocol import replies
from impatience.protocol import requests
from impatience.protocol.codes import new_id
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import ForgottenError, RefusedError, require
from impatience.protocol.text import FORMER_PLAYER, generated_name
from impatience.rooms.model import commands
from impatience.sharing.qr import qr_svg


@handles(requests.Hello)
async def hello(session: Session, request: requests.Hello) -> None:
    require(not session.greeted, "You have already said hello.")
    context = session.context
    players = context.store.players
    guest = await players.find(request.token.strip()) if request.token else None
    if guest is None:
        session.limits.identities.spend(session.address)
        player = new_id()
        guest = await players.create(player, request.name or generated_name(player))
    else:
        await players.keep(guest)
    session.guest = guest
    session.send(
        replies.Welcome(
            player=guest.id,
            name=guest.name,
            token=guest.token,
            now=context.clock.now(),
            variants=list(VARIANTS.values()),
            origin=session.site.origin,
        )
    )
    if not context.health.available:
        session.send(replies.Service(available=False))


@handles(requests.Ping)
async def ping(session: Session, request: requests.Ping) -> None:
    session.send(replies.Pong(now=session.context.clock.now()))


@handles(requests.Rename)
async def rename(session: Session, request: requests.Rename) -> None:
    guest = session.guest
    await session.context.store.players.rename(guest, request.name)
    await _rename_in_room(session, guest.name)
    session.send(replies.Renamed(name=guest.name))


@handles(requests.AskProfile)
async def profile(session: Session, request: requests.AskProfile) -> None:
    store = session.context.store
    session.limits.requests.spend(session.address)
    if not await store.players.exists(session.guest.id):
        raise ForgottenError
    session.send(await profiles.profile(store, session.guest.id))


@handles(requests.Identify)
async def identify(session: Session, request: requests.Identify) -> None:
    """Lets a device see whose a token is before it gives up its own."""
    guest = await session.context.store.players.find(request.token.strip())
    if guest is None:
        raise RefusedError("not_found", "That token is nobody's. Its player may have been deleted.")
    session.send(replies.Identified(player=guest.id, name=guest.name))


@handles(requests.AskQr)
async def qr_code(session: Session, request: requests.AskQr) -> None:
    """For secrets: a proxy would log the query string of /api/qr."""
    session.limits.requests.spend(session.address)
    session.send(replies.Qr(svg=qr_svg(request.text).decode()))


@handles(requests.Forget)
async def forget(session: Session, request: requests.Forget) -> None:
    await _rename_in_room(session, FORMER_PLAYER)
    if place := session.place:
        await place[0].leave(place[1])
    await profiles.forget(session.context.store, session.guest.id)
    session.send(replies.Forgotten())
    session.outbox.close(CloseCode.FORGOTTEN, "Your data has been deleted.")


async def _rename_in_room(session: Session, name: str) -> None:
    if place := session.place:
        await place[0].replica.command(lambda room: commands.rename(room, session.guest.id, name))
