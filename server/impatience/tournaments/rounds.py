"""A round's rooms. Each step compares them with how they ought to be, so any node can take it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from functools import partial

from impatience.players.model import Player
from impatience.players.store import PlayerStore
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import Patron
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.model import events as e
from impatience.rooms.model.state import Room
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.steps import rest, staggered
from impatience.tournaments.model import absence
from impatience.tournaments.model.state import Round, RoundRoom, Tournament


class RoundRooms:
    def __init__(self, registry: RoomRegistry, players: PlayerStore) -> None:
        self._registry, self._players = registry, players

    @contextlib.asynccontextmanager
    async def use(self, round_: Round) -> AsyncIterator[list[LiveRoom]]:
        """Those that have been opened, up to date."""
        async with contextlib.AsyncExitStack() as stack:
            rooms = []
            for planned in round_.rooms:
                try:
                    rooms.append(await stack.enter_async_context(self._registry.use(planned.code)))
                except RefusedError as refusal:
                    if refusal.why is not Refusal.NO_SUCH_ROOM:
                        raise
            await asyncio.gather(*(room.replica.sync() for room in rooms))
            yield rooms

    async def is_racing(self, round_: Round, player: str) -> bool:
        if (own := round_.room_of(player)) is None:
            return False
        async with self.use(replace(round_, rooms=(own,))) as rooms:
            return any(player in room.state.race.playing() for room in rooms)

    async def expel(self, round_: Round, player: str) -> None:
        async with self.use(round_) as rooms:
            await asyncio.gather(
                *(room.replica.command(partial(commands.expel, player=player)) for room in rooms)
            )

    async def open_missing(self, tournament: Tournament, round_: Round, opened: Sequence[LiveRoom]) -> None:
        assert round_.seed is not None
        appointment = e.Appointment(
            round_.seed, round_.countdown_at, round_.number, tournament.planned_rounds, round_.id
        )

        async def convene(planned: RoundRoom) -> None:
            names = await self._players.names(planned.players)
            programs = await self._players.programs_among(planned.players)
            await rest()
            await self._registry.convene(
                planned.code,
                "round",
                tournament.options,
                [Player(player, names[player], player in programs) for player in planned.players],
                race=planned.race,
                appointment=appointment,
                patron=Patron("tournament", tournament.code),
            )

        codes = {room.state.code for room in opened}
        await asyncio.gather(*(convene(planned) for planned in round_.rooms if planned.code not in codes))


async def direct(tournament: Tournament, round_: Round, rooms: Sequence[LiveRoom], now: int) -> None:
    """Carry out in the rooms what the organiser has decided, and what absence calls for."""
    states = [room.state for room in rooms]
    steps: list[Callable[[Room], e.Event | None]] = [
        *(partial(commands.expel, player=player) for player in tournament.with_status("removed")),
        *(partial(_end_run, player=player) for player in tournament.with_status("withdrawn")),
        *(partial(_end_run, player=player, if_absent=True) for player in absence.no_shows(states, now)),
    ]
    if tournament.ending:
        steps.append(_stop)
    elif round_.time_called or (all(map(_has_begun, states)) and absence.is_deserted(states, now)):
        steps.append(_call_time)
    # A room that has yet to begin has racers who have seen nothing.
    if all(map(_has_begun, states)) and (seen := absence.seen_by_all(states)):
        steps.append(partial(_pace, seen=seen))

    async def take_steps(room: LiveRoom) -> None:
        for step in steps:
            if step(room.state):
                await room.replica.command(step)

    await asyncio.gather(*map(take_steps, rooms))


async def release(rooms: Sequence[LiveRoom]) -> None:
    """Let the rooms close their races, which makes the deal public."""

    async def close(room: LiveRoom) -> None:
        await room.replica.command(lambda state: None if state.race.seen_by_all is None else e.Released())
        await room.reconciler.reconcile()

    await staggered(close, rooms, together=1)


def is_done(room: Room) -> bool:
    return _has_begun(room) and not room.race.playing()


def _has_begun(room: Room) -> bool:
    """Or never will, for want of players."""
    return room.race.phase in ("running", "finished") or not room.seats


def _end_run(room: Room, player: str, *, if_absent: bool = False) -> e.Event | None:
    run = room.race.runs.get(player)
    if room.race.phase != "running" or run is None or run.status != "playing":
        return None
    return None if if_absent and (run.seq or room.seats[player].connection) else e.Resigned(player)


def _stop(room: Room) -> e.Event | None:
    if not _has_begun(room):
        return e.CalledOff()
    return e.TimeRanOut() if room.race.playing() else None


def _call_time(room: Room) -> e.Event | None:
    is_due = room.race.phase == "running" and room.race.playing() and not room.race.time_called
    return e.TimeCalled(commands.LAST_CALL_MS) if is_due else None


def _pace(room: Room, seen: int) -> e.Event | None:
    known = room.race.seen_by_all
    return e.Paced(seen) if room.options.spectators == "fair" and known is not None and seen > known else None
