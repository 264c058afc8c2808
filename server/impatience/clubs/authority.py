"""A club's say over who is in it, in its room and in its tournaments."""

from functools import partial

from impatience.clubs.rooms import ClubRooms
from impatience.leagues.service import Leagues
from impatience.protocol.refusals import Refusal, require
from impatience.runtime.steps import staggered
from impatience.tournaments.model import commands
from impatience.tournaments.service import Tournaments


class ClubAuthority:
    def __init__(self, leagues: Leagues, rooms: ClubRooms, tournaments: Tournaments) -> None:
        self._leagues, self._rooms, self._tournaments = leagues, rooms, tournaments

    async def admit(self, code: str, player: str, *, to_sit: bool) -> None:
        club = await self._leagues.get(code)
        require(player not in club.removed, Refusal.REMOVED_FROM_LEAGUE)
        if to_sit:
            club.require_member(player)

    async def is_moderator(self, code: str, player: str) -> bool:
        return (await self._leagues.get(code)).is_moderator(player)

    async def remove(self, code: str, player: str, by: str) -> None:
        """Ban them. If this node dies part of the way, the room and each tournament notice by themselves."""
        club = await self._leagues.get(code)
        club.require_above(by, player)
        tournaments = await self._tournaments.current_of(club)
        await self._rooms.check_removal(club, player, by)
        for tournament in tournaments:
            commands.check_removal(tournament, player, by)
        await self._leagues.ban(club, player)
        await self._rooms.enforce(await self._leagues.get(code))
        await staggered(partial(self._tournaments.put_out, player=player), tournaments, together=1)

    async def pardon(self, code: str, player: str) -> None:
        await self._leagues.unban(code, player)
        await self._rooms.enforce(await self._leagues.get(code))
