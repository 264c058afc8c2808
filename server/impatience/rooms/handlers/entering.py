"""Into a room, and out of it."""

import contextlib
from collections.abc import AsyncIterator

from impatience.gateway.session import Session, handles
from impatience.protocol import requests
from impatience.protocol.codes import parse_code
from impatience.protocol.refusals import RefusedError, require
from impatience.races.archive import public_record, run_of
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model.events import Ghost
from impatience.rooms.model.options import Options
from impatience.rooms.registry import no_such_room


@handles(requests.Create)
async def create(session: Session, request: requests.Create) -> None:
    changes, ghost = request.changes(), None
    if request.ghost:
        record = await public_record(session.context, request.ghost.race)
        ghost = Ghost(record.race, run_of(record, request.ghost.player).player)
        changes = {"undo": record.undo} | changes | {"variant": record.variant, "seed": record.seed}
    solo = bool(request.solo or ghost)
    options = Options.defaults(changes["variant"], solo=solo).changed(changes)
    require(not (solo and options.listed), "A solo game cannot be listed.")
    session.limits.rooms.spend(session.address)
    await session.context.store.players.keep(session.guest)
    code = await session.node.rooms.create(session.guest, options, solo=solo, ghost=ghost)
    async with session.node.rooms.use(code) as room:
        await room.keeper.settle()
        session.move_to((room, await room.join(session.guest, session.outbox)))


@handles(requests.Join)
async def join(session: Session, request: requests.Join) -> None:
    async with _room_by_code(session, request.code, watching=False) as (room, _):
        place = session.place
        if place and place[0] is room and place[1].link:
            await room.look_again(place[1], watching=False)
            return
        await session.context.store.players.keep(session.guest)
        session.move_to((room, await room.join(session.guest, session.outbox, next_race=request.next)))


@handles(requests.Watch)
async def watch(session: Session, request: requests.Watch) -> None:
    async with _room_by_code(session, request.code, watching=True) as (room, code):
        place = session.place
        if place and place[0] is room and place[1].code == code:
            await room.look_again(place[1], watching=True)
        else:
            session.move_to((room, await room.watch(session.guest, session.outbox, code)))


@handles(requests.Sync)
async def sync(session: Session, request: requests.Sync) -> None:
    room, member = session.in_room()
    await room.look_again(member, watching=member.watching)


@handles(requests.Leave)
async def leave(session: Session, request: requests.Leave) -> None:
    room, member = session.in_room()
    await room.leave(member)


@contextlib.asynccontextmanager
async def _room_by_code(
    session: Session, typed: str, *, watching: bool
) -> AsyncIterator[tuple[LiveRoom, str]]:
    rooms, guesses = session.node.rooms, session.limits.wrong_codes
    # An address that has guessed too much learns nothing more, but its players keep the seats that they have.
    suspect = guesses.is_spent(session.address)
    try:
        code = parse_code(typed)
        if code is None:
            raise no_such_room()
        async with rooms.use(await rooms.code_behind(code) if watching else code) as room:
            if suspect and session.guest.id not in room.state.seats:
                raise guesses.refusal()
            if code not in (room.state.code, room.state.watch_code):
                raise no_such_room()
            yield room, code
    except RefusedError as refusal:
        if refusal.code == "no_such_room":
            guesses.spend(session.address)
        raise
