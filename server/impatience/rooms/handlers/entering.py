"""Into a room, and out of it."""

import contextlib
from collections.abc import AsyncIterator

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.gateway.waits import Waits
from impatience.players.store import PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.codes import parse_code
from impatience.protocol.documents import GhostRecord
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.races.model import run_of
from impatience.races.practice import chosen_position
from impatience.races.records import Records
from impatience.rooms import render
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import POLICIES, implied_kind
from impatience.rooms.patrons import Patrons
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.visits import Visits
from impatience.runtime.steps import in_steps


class EnteringHandlers:
    def __init__(
        self,
        rooms: RoomRegistry,
        visits: Visits,
        waits: Waits,
        players: PlayerStore,
        records: Records,
        patrons: Patrons,
        limits: Limits,
    ) -> None:
        self._rooms, self._visits, self._waits, self._players = rooms, visits, waits, players
        self._records, self._patrons, self._limits = records, patrons, limits

    @handles(requests.Create)
    async def create(self, session: Session, request: requests.Create) -> None:
        changes, ghost, practice = request.changes(), None, None
        if request.ghost:
            record = (await self._records.open(request.ghost.race, session.address)).summary
            require(not (record.practice or request.practice), Refusal.PRACTICE_HAS_NO_GHOST)
            run = run_of(record, request.ghost.player)
            ghost = GhostRecord(race=record.race, player=run.player, home=run.home, time_ms=run.time_ms)
            changes = {"undo": record.undo} | changes | {"variant": record.variant, "seed": record.seed}
        elif choice := request.practice:
            source = await self._records.open(choice.race, session.address)
            practice = await in_steps(chosen_position(source.summary, source.run(choice.player), choice))
            changes |= {"variant": source.summary.variant, "seed": source.summary.seed}
        solo = bool(request.solo or ghost or practice)
        require(not (solo and request.rated), Refusal.RATED_NEEDS_RIVALS)
        policy = POLICIES[implied_kind(solo=solo, ghost=bool(ghost), daily=False)]
        options = Options.defaults(changes["variant"], policy).changed(changes)
        if options.listed:
            policy.require("list")
        self._limits.rooms.spend(session.address)
        player = await self._players.visit(session.player)
        async with self._rooms.use(await self._rooms.create(player, options, solo=solo, ghost=ghost)) as room:
            if practice:
                await room.replica.command(lambda state: commands.set_position(state, practice))
            await room.reconciler.reconcile()  # So that the first snapshot has the deal, if one is in stock.
            await self._visits.join(session, room, player, request.id)

    @handles(requests.Join)
    async def join(self, session: Session, request: requests.Join) -> None:
        async with self._room_by_code(session, request.code, watching=False) as (room, _):
            await self._patrons.admit(room.state, session.player, to_sit=True)
            player = await self._players.visit(session.player)
            await self._visits.join(session, room, player, request.id, next_race=request.next)
        self._visits.charge_for_snapshot(session)

    @handles(requests.Watch)
    async def watch(self, session: Session, request: requests.Watch) -> None:
        async with self._room_by_code(session, request.code, watching=True) as (room, code):
            await self._patrons.admit(room.state, session.player, to_sit=False)
            await self._visits.watch(session, room, code, request.id)

    @handles(requests.Peek)
    async def peek(self, session: Session, request: requests.Peek) -> replies.RoomAccess:
        async with self._room_by_code(session, request.code, watching=True) as (room, code):
            await room.replica.sync()
            is_moderator = await self._patrons.is_moderator(room.state, session.player)
            return render.room_access(room.state, session.player, code, is_moderator=is_moderator)

    @handles(requests.Sync)
    async def sync(self, session: Session, request: requests.Sync) -> None:
        room, member = self._visits.in_room(session)
        await room.refresh(member, request.id, watching=member.watching)
        self._visits.charge_for_snapshot(session)

    @handles(requests.Exit)
    async def exit(self, session: Session, request: requests.Exit) -> replies.Exited:
        self._waits.call_off(session, lambda waiting: isinstance(waiting, requests.Daily))
        self._visits.exit(session)
        return replies.Exited()

    @handles(requests.Leave)
    async def leave(self, session: Session, request: requests.Leave) -> replies.Left | None:
        visit = self._visits.current(session)
        if request.code is None or (
            visit and visit.member.code == parse_code(request.code) and visit.member.connection
        ):
            room, member = self._visits.in_room(session)
            await room.leave(member, request.id)
            return None
        async with self._room_by_code(session, request.code, watching=False) as (room, code):
            await room.replica.command(lambda state: commands.leave(state, session.player, request.at))
            if visit and visit.room is room:
                self._visits.exit(session)
        return replies.Left(code=code, reason="left")

    @contextlib.asynccontextmanager
    async def _room_by_code(
        self, session: Session, typed: str, *, watching: bool
    ) -> AsyncIterator[tuple[LiveRoom, str]]:
        rooms, wrong_codes = self._rooms, self._limits.wrong_codes
        # An address that has guessed too much learns nothing more, but its players keep the seats that they
        # have.
        has_guessed_too_much = wrong_codes.is_spent(session.address)
        try:
            code = parse_code(typed)
            if code is None:
                raise RefusedError(Refusal.NO_SUCH_ROOM)
            async with rooms.use(await rooms.code_behind(code) if watching else code) as room:
                require(
                    session.player in room.state.seats or not has_guessed_too_much,
                    Refusal.TOO_MANY_WRONG_CODES,
                )
                require(code in (room.state.code, room.state.watch_code), Refusal.NO_SUCH_ROOM)
                yield room, code
        except RefusedError as refusal:
            if refusal.code == "no_such_room":
                wrong_codes.spend(session.address)
            raise
