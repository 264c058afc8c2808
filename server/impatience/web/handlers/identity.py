"""Saying hello, and looking after a guest identity."""

from impatience.engine import VARIANTS
from impatience.protocol import replies, requests
from impatience.protocol.codes import new_id
from impatience.protocol.frames import CloseCode
from impatience.race import commands
from impatience.race.names import generated_name
from impatience.race.refusal import require
from impatience.web.session import Session, handles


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
        await players.keep(guest.id)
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
    await session.context.store.players.rename(guest.id, request.name)
    guest.name = request.name
    if place := session.place:
        await place[0].replica.command(lambda room: commands.rename(room, guest.id, guest.name))
    session.send(replies.Renamed(name=guest.name))


@handles(requests.Forget)
async def forget(session: Session, request: requests.Forget) -> None:
    if place := session.place:
        await place[0].leave(place[1])
    await session.context.store.players.delete(session.guest.id)
    session.send(replies.Forgotten())
    session.outbox.close(CloseCode.FORGOTTEN, "Your data has been deleted.")
