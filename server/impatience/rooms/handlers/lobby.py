"""Running a room: getting ready, the host's powers, rematches and chat."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from impatience.gateway.session import Session, handles
from impatience.protocol import requests
from impatience.protocol.codes import new_id
from impatience.rooms.model import commands
from impatience.rooms.model.events import Event
from impatience.rooms.model.state import Room

_Args = ParamSpec("_Args")


async def as_seated(
    session: Session,
    command: Callable[Concatenate[Room, str, _Args], Event | None],
    *args: _Args.args,
    **kwargs: _Args.kwargs,
) -> None:
    """Run a command in the session's room, on behalf of its player."""
    room, member = session.seated()
    await room.replica.command(lambda state: command(state, member.player, *args, **kwargs))


@handles(requests.Ready)
async def ready(session: Session, request: requests.Ready) -> None:
    await as_seated(session, commands.ready, request.ready)


@handles(requests.Start)
async def start(session: Session, request: requests.Start) -> None:
    await as_seated(session, commands.start)


@handles(requests.Configure)
async def configure(session: Session, request: requests.Configure) -> None:
    await as_seated(session, commands.configure, request.changes())


@handles(requests.AddBot)
async def add_bot(session: Session, request: requests.AddBot) -> None:
    await as_seated(session, commands.add_bot, new_id(), request.level)


@handles(requests.Remove)
async def remove(session: Session, request: requests.Remove) -> None:
    await as_seated(session, commands.remove, request.player)


@handles(requests.Promote)
async def promote(session: Session, request: requests.Promote) -> None:
    await as_seated(session, commands.promote, request.player)


@handles(requests.Finish)
async def finish(session: Session, request: requests.Finish) -> None:
    await as_seated(session, commands.finish, request.race)


@handles(requests.CallTime)
async def call_time(session: Session, request: requests.CallTime) -> None:
    await as_seated(session, commands.call_time, request.race)


@handles(requests.Rematch)
async def rematch(session: Session, request: requests.Rematch) -> None:
    room, member = session.seated()
    await room.rematch(member, request.race, same=request.same)


@handles(requests.Say)
async def say(session: Session, request: requests.Say) -> None:
    (room, member), guest, line = session.in_room(), session.guest, new_id()
    session.limits.chat.spend(guest.id)
    if member.link is None:
        session.limits.crowd_chat.spend(room.state.code)
    await room.replica.commit(
        lambda state: commands.say(state, line, guest.id, guest.name, request.text, watching=member.watching)
    )
