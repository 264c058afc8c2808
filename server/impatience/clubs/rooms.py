"""A club's standing room: an ordinary one that only members sit in, and in which the club's bans hold."""

import contextlib
from functools import partial

from impatience.engine import VARIANTS
from impatience.leagues.model import League
from impatience.leagues.service import Leagues
from impatience.leagues.store import LeagueStore
from impatience.players.model import Player
from impatience.protocol.codes import RESERVED_CODE_LENGTH, new_code
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.terms import Patron
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import CLUB
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.runtime import Runtime

ENFORCE_SECONDS = 1
_ROOM = "room"
"""Among the club's settings."""


class ClubRooms:
    def __init__(self, runtime: Runtime, rooms: RoomRegistry, leagues: Leagues, store: LeagueStore) -> None:
        self._runtime, self._rooms, self._leagues, self._store = runtime, rooms, leagues, store

    def start(self) -> None:
        self._runtime.tasks.repeat(self._enforce_in_held_rooms, ENFORCE_SECONDS)

    async def code_for(self, club: League, member: Player) -> str:
        """The room is opened when it is first wanted, and again if it has expired."""
        if _ROOM not in club.settings:
            await self._store.set_once(club.code, _ROOM, new_code(RESERVED_CODE_LENGTH))
            club = await self._leagues.get(club.code)
        if not await self.enforce(club):
            options = Options.defaults(next(iter(VARIANTS)), CLUB)
            await self._rooms.open(
                club.settings[_ROOM], member, options, solo=False, patron=Patron("club", club.code)
            )
        return club.settings[_ROOM]

    async def enforce(self, club: League) -> bool:
        """Bring the room into line with the club. False if there is no room."""
        if _ROOM in club.settings:
            with contextlib.suppress(RefusedError):
                async with self._rooms.use(club.settings[_ROOM]) as room:
                    await room.replica.sync()
                    await self._enforce(room, club)
                    return True
        return False

    async def check_removal(self, club: League, player: str, by: str) -> None:
        """Nobody may take a rival out of their own rated race."""
        are_rivals = False
        if _ROOM in club.settings:
            with contextlib.suppress(RefusedError):
                async with self._rooms.use(club.settings[_ROOM]) as room:
                    await room.replica.sync()
                    race = room.state.race
                    are_rivals = (
                        room.state.options.rated
                        and race.phase == "running"
                        and {player, by} <= race.runs.keys()
                    )
        require(not are_rivals, Refusal.RIVAL_STAYS)

    async def _enforce_in_held_rooms(self) -> None:
        """For a ban whose node died, one made by a node of 243c8f3, and a club that has gone."""
        for room in list(self._rooms.held.values()):
            patron = room.state.patron
            if patron and patron.kind == "club" and room.broadcaster.has_members:
                with contextlib.suppress(RefusedError):
                    await self._enforce(room, next(iter(await self._store.find([patron.code])), None))

    async def _enforce(self, room: LiveRoom, club: League | None) -> None:
        state = room.state
        present = {*state.people(), *(said.player for _, said in state.chat)}
        present |= {member.player for member in room.broadcaster.spectators}
        steps = [
            partial(commands.expel, player=who) for who in present if club is None or who in club.removed
        ]
        if club:
            steps += [
                partial(commands.pardon, player=who) for who in state.removed if who not in club.removed
            ]
            leavers = state.people().keys() - {*club.members, *club.removed}
            steps += [partial(commands.leave, player=who) for who in leavers if state.race.phase == "lobby"]
        for step in steps:
            if step(room.state):
                await room.replica.command(step)
