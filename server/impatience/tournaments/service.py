"""Finding a tournament, and who may do what in it."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial

from impatience.gateway.limits import Allowance
from impatience.leagues.model import League
from impatience.leagues.service import Leagues
from impatience.leagues.store import LeagueStore
from impatience.players import mentions
from impatience.players.store import PlayerStore
from impatience.protocol.codes import parse_code
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.tournaments.director import Director
from impatience.tournaments.model import commands
from impatience.tournaments.model.state import Tournament
from impatience.tournaments.rounds import RoundRooms
from impatience.tournaments.store import TournamentStore


class Tournaments:
    """It is also the `Authority` of a round's rooms, and an `Eraser`."""

    references_part = mentions.TOURNAMENTS

    def __init__(
        self,
        store: TournamentStore,
        director: Director,
        rooms: RoundRooms,
        leagues: Leagues,
        league_store: LeagueStore,
        players: PlayerStore,
        notes: mentions.Mentions,
        wrong_codes: Allowance,
    ) -> None:
        self._store, self._director, self._rooms = store, director, rooms
        self._leagues, self._league_store = leagues, league_store
        self._players, self._notes, self._wrong_codes = players, notes, wrong_codes

    async def look_up(self, typed: str, address: str) -> Tournament:
        """The code is a tournament's only secret, so an address that has guessed too much learns no more."""
        with self._wrong_codes.guessing(address):
            return await self.get(parse_code(typed))

    async def get(self, code: str | None) -> Tournament:
        tournament = await self._store.read(code) if code else None
        if tournament is None or tournament.is_closed:
            raise RefusedError(Refusal.NO_SUCH_TOURNAMENT)
        return tournament

    async def club_of(self, tournament: Tournament) -> League | None:
        return next(iter(await self._league_store.find([tournament.club])), None) if tournament.club else None

    async def change(self, code: str, command: Callable[[Tournament], Tournament]) -> Tournament:
        await self._store.mark_due(code)
        try:
            return await self._store.change(code, command)
        finally:
            self._director.wake(code)

    async def enter(self, tournament: Tournament, player: str) -> Tournament:
        """Entering a club's tournament joins the club, or asks to."""
        if commands.enter(tournament, player) is tournament:
            return tournament
        await self._players.visit(player)
        if tournament.club:
            (await self._leagues.join(player, tournament.club)).require_member(player)
        await self._notes.note(player, tournament.code)
        return await self.change(tournament.code, partial(commands.enter, player=player))

    async def require_organiser(self, tournament: Tournament, player: str) -> None:
        require(organises(tournament, await self.club_of(tournament), player), Refusal.FOR_ORGANISERS)

    async def current_of(self, club: League) -> list[Tournament]:
        """Those that are not over, and the one that began last, whose rooms may still have people in them."""
        summaries = await self._store.summaries(await self._league_store.tournaments(club.code))
        played = sorted(
            (each for each in summaries if each.ending == "played"), key=lambda each: each.starts_at or 0
        )
        wanted = [each for each in summaries if each.phase != "finished"] + played[-1:]
        return [found for each in wanted if (found := await self._store.read(each.code))]

    async def admit(self, code: str, player: str, *, to_sit: bool) -> None:
        tournament = await self.get(code)
        require(tournament.entrants.get(player) != "removed", Refusal.REMOVED_FROM_TOURNAMENT)
        if club := await self.club_of(tournament):
            require(player not in club.removed, Refusal.REMOVED_FROM_LEAGUE)
        if not to_sit and (round_ := tournament.round_in_play):
            require(not await self._rooms.is_racing(round_, player), Refusal.WATCHING_OWN_RACE)

    async def is_moderator(self, code: str, player: str) -> bool:
        tournament = await self.get(code)
        return organises(tournament, await self.club_of(tournament), player)

    async def remove(self, code: str, player: str, by: str) -> None:
        tournament = await self.get(code)
        await self.require_organiser(tournament, by)
        if club := await self.club_of(tournament):
            club.require_above(by, player)
        commands.check_removal(tournament, player, by)
        await self.put_out(await self.change(code, partial(commands.remove, player=player)), player)

    async def put_out(self, tournament: Tournament, player: str) -> None:
        """Act at once on a removal or a ban. People chat on in a round's rooms after it is over."""
        await asyncio.wait([self._director.wake(tournament.code)])
        for latest in tournament.rounds[-1:]:
            await self._rooms.expel(latest, player)

    async def erase(self, player: str, references: list[str]) -> None:
        """Their results stay, under their id alone, since others' points were earned against them."""

        def without(tournament: Tournament) -> Tournament:
            is_left_to_nobody = tournament.organiser == player and not tournament.club
            if is_left_to_nobody and (tournament.phase == "open" or tournament.paused):
                tournament = commands.cancel(tournament)
            return commands.withdraw(tournament, player)

        for summary in await self._store.summaries(mentions.codes_in(references)):
            if summary.phase != "finished":
                with contextlib.suppress(RefusedError):
                    await self.change(summary.code, without)


def organises(tournament: Tournament, club: League | None, player: str) -> bool:
    """A club's tournament is its moderators', whoever made it."""
    return club.is_moderator(player) if club else player == tournament.organiser
