"""Creating, joining and leaving leagues.

A membership is two writes, on different shards. The player's side comes first and goes last, so that deleting
a player finds every league that lists them.
"""

from impatience.gateway.limits import Allowance
from impatience.leagues.model import League
from impatience.leagues.store import MAX_MEMBERS, MEMBERSHIPS, LeagueStore
from impatience.players.store import PlayerStore
from impatience.protocol.codes import LEAGUE_CODE_LENGTH, new_code, parse_code
from impatience.protocol.documents import LeagueDetails, LeagueMember, LeagueSummary
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.steps import map_in_steps

MAX_LEAGUES = 20
"""How many leagues one player can be in."""


class Leagues:
    references_part = MEMBERSHIPS

    def __init__(self, store: LeagueStore, players: PlayerStore, wrong_codes: Allowance) -> None:
        self._store, self._players, self._wrong_codes = store, players, wrong_codes

    async def look_up(self, typed: str, address: str) -> League:
        """The code is a league's only secret, so an address that has guessed too much learns nothing more."""
        with self._wrong_codes.guessing(address):
            return await self.get(parse_code(typed))

    async def get(self, code: str | None) -> League:
        found = await self._store.find([code] if code else [])
        require(found, Refusal.NO_SUCH_LEAGUE)
        return found[0]

    async def details(self, league: League) -> LeagueDetails:
        names = await self._players.names(league.members)
        programs = await self._players.programs_among(league.members)
        roles = league.roles()

        def member(player: str) -> LeagueMember:
            return LeagueMember(
                player=player, name=names[player], role=roles[player], program=player in programs
            )

        members = await map_in_steps(member, roles)
        return LeagueDetails(code=league.code, name=league.name, owner=league.owners[0], members=members)

    async def create(self, player: str, name: str) -> League:
        return await self.join(player, new_code(LEAGUE_CODE_LENGTH), create_as=name)

    async def join(self, player: str, code: str, create_as: str = "") -> League:
        await self._players.visit(player)
        await self._add_membership(player, code)
        outcome = await self._store.join(code, player, create_as)
        if outcome != "done":
            await self._store.drop_membership(player, code)
            require(outcome != "removed", Refusal.REMOVED_FROM_LEAGUE)
            require(outcome != "full", Refusal.LEAGUE_FULL, most=MAX_MEMBERS)
            raise RefusedError(Refusal.NO_SUCH_LEAGUE)
        # A deletion that came between those two writes has missed this league.
        if not await self._players.exists(player):
            await self.erase(player, [code])
            raise RefusedError(Refusal.PLAYER_DELETED)
        return await self.get(code)

    async def admit(self, league: League, player: str) -> None:
        require(player in (*league.applicants, *league.members), Refusal.NOT_AN_APPLICANT)
        outcome = await self._store.join(league.code, player, is_approved=True)
        require(outcome != "full", Refusal.LEAGUE_FULL, most=MAX_MEMBERS)

    async def leave(self, league: League, player: str) -> None:
        await self._store.leave(league.code, player)
        await self._store.drop_membership(player, league.code)

    async def ban(self, league: League, player: str) -> None:
        await self._store.leave(league.code, player, banned=True)
        await self._store.drop_membership(player, league.code)

    async def unban(self, code: str, player: str) -> None:
        await self._store.unban(code, player)

    async def erase(self, player: str, references: list[str]) -> None:
        for code in references:
            await self._store.leave(code, player)
            await self._store.forget_points(code, player)

    async def of_player(self, player: str) -> list[LeagueSummary]:
        """The player's leagues, which live on for as long as any member looks in."""
        leagues = await self._store.find(await self._store.memberships(player), renew=True)
        return [
            LeagueSummary(code=league.code, name=league.name, size=len(league.members))
            for league in sorted(leagues, key=lambda league: (league.name.casefold(), league.code))
            if player in league.members
        ]

    async def _add_membership(self, player: str, code: str) -> None:
        if await self._store.add_membership(player, code, MAX_LEAGUES):
            return
        # Some of their leagues may have expired.
        listed = set(await self._store.memberships(player))
        leagues = await self._store.find(list(listed))
        for stale in listed - {each.code for each in leagues if player in (*each.members, *each.applicants)}:
            await self._store.drop_membership(player, stale)
        has_room = await self._store.add_membership(player, code, MAX_LEAGUES)
        require(has_room, Refusal.IN_TOO_MANY_LEAGUES, most=MAX_LEAGUES)
