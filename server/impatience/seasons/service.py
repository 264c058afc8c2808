"""Setting a club's seasons, and reading their tables."""

from impatience.daily.model.scores import places_of
from impatience.leagues.model import SEASON_PREFIX, League
from impatience.leagues.store import LeagueStore
from impatience.players.store import PlayerStore
from impatience.protocol.competitions import Season, SeasonStanding, SeasonTable
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.chores import Chores
from impatience.seasons.model import Tally, tally
from impatience.seasons.store import PointStore

MOST_SEASONS = 100
LIGHT_BYTES = 32_768
"""Entries of up to this size take less to count on the spot than to send to another process."""


class Seasons:
    def __init__(
        self, points: PointStore, leagues: LeagueStore, players: PlayerStore, chores: Chores
    ) -> None:
        self._points, self._leagues, self._players, self._chores = points, leagues, players, chores

    async def save(self, club: League, season: Season) -> None:
        require(season.first <= season.last, Refusal.SEASON_ENDS_FIRST)
        others = [each for each in club.seasons if each.id != season.id]
        require(len(others) < MOST_SEASONS, Refusal.TOO_MANY_SEASONS, most=MOST_SEASONS)
        await self._leagues.set(club.code, SEASON_PREFIX + season.id, season.model_dump_json())

    async def delete(self, club: League, season: str) -> None:
        await self._leagues.set(club.code, SEASON_PREFIX + season, None)

    async def table(self, club: League, wanted: str, address: str) -> SeasonTable:
        season = next((each for each in club.seasons if each.id == wanted.lower()), None)
        if season is None:
            raise RefusedError(Refusal.NO_SUCH_SEASON)
        # Those who have left still earned their points, and others earned theirs against them.
        scorers = [player for player in await self._points.scorers(club.code) if player not in club.removed]
        stored = await self._players.stored_names(scorers)
        for gone in (player for player, name in stored.items() if name is None):
            await self._leagues.forget_points(club.code, gone)  # They had left before their data went.
        programs = await self._players.programs_among(scorers)
        names = {player: name for player, name in stored.items() if name and player not in programs}
        tallies = await self._tallies(club.code, season, list(names), address)
        order = sorted(tallies, key=lambda player: (-tallies[player].points.total(), names[player], player))
        places = places_of([-tallies[player].points.total() for player in order])
        standings = [
            SeasonStanding(
                place=place,
                player=player,
                name=names[player],
                points=(points := tallies[player].points).total(),
                races=points["races"],
                tournaments=points["tournaments"],
                dailies=points["dailies"],
                played=tallies[player].played,
            )
            for place, player in zip(places, order, strict=True)
        ]
        return SeasonTable(season=season, standings=standings)

    async def _tallies(self, club: str, season: Season, players: list[str], address: str) -> dict[str, Tally]:
        if await self._points.size(club, players) <= LIGHT_BYTES:
            return tally(season, await self._points.entries(club, players))
        # Read within the turn, so that those who wait hold nothing large.
        async with self._chores.turn(address) as worker:
            return await worker.run(tally, season, await self._points.entries(club, players))
