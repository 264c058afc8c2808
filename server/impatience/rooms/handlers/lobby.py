"""Running a room: getting ready, the host's powers, pausing, finishing and rematches."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.protocol import requests
from impatience.protocol.codes import new_id
from impatience.protocol.replies import Done
from impatience.rooms.model import commands
from impatience.rooms.model.events import Event
from impatience.rooms.model.state import Room
from impatience.rooms.visits import Visits
from impatience.runtime.storage.clock import Clock

_Args = ParamSpec("_Args")


class LobbyHandlers:
    def __init__(self, visits: Visits, clock: Clock) -> None:
        self._visits, self._clock = visits, clock

    @handles(requests.Ready)
    async def ready(self, session: Session, request: requests.Ready) -> Done:
        return await self._run(session, commands.ready, request.ready)

    @handles(requests.Start)
    async def start(self, session: Session, request: requests.Start) -> Done:
        return await self._run(session, commands.start)

    @handles(requests.CancelStart)
    async def cancel_start(self, session: Session, request: requests.CancelStart) -> Done:
        return await self._run(session, commands.cancel_start)

    @handles(requests.Configure)
    async def configure(self, session: Session, request: requests.Configure) -> Done:
        return await self._run(session, commands.configure, request.changes())

    @handles(requests.AddBot)
    async def add_bot(self, session: Session, request: requests.AddBot) -> Done:
        return await self._run(session, commands.add_bot, new_id(), request.level)

    @handles(requests.Promote)
    async def promote(self, session: Session, request: requests.Promote) -> Done:
        return await self._run(session, commands.promote, request.player)

    @handles(requests.Finish)
    async def finish(self, session: Session, request: requests.Finish) -> Done:
        return await self._run(session, commands.finish, request.race)

    @handles(requests.Pause)
    async def pause(self, session: Session, request: requests.Pause) -> Done:
        done = await self._run(
            session, commands.pause if request.type == "pause" else commands.resume, request.race
        )
        self._visits.charge_for_snapshot(session)
        return done

    @handles(requests.CallTime)
    async def call_time(self, session: Session, request: requests.CallTime) -> Done:
        return await self._run(session, commands.call_time, request.race, self._clock.now())

    @handles(requests.Rematch)
    async def rematch(self, session: Session, request: requests.Rematch) -> None:
        room, member = self._visits.in_room(session, seated=True)
        await room.rematch(member, request.race, request.id, same=request.same)
        self._visits.charge_for_snapshot(session)

    async def _run(
        self,
        session: Session,
        command: Callable[Concatenate[Room, str, _Args], Event | None],
        *args: _Args.args,
        **kwargs: _Args.kwargs,
    ) -> Done:
        """Run a command in the session's room, on behalf of its player."""
        room, _ = self._visits.in_room(session, seated=True)
        await room.replica.command(lambda state: command(state, session.player, *args, **kwargs))
        return Done()
