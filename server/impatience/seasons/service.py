"""Setting a club's seasons, and reading their tables."""

from impatience.daily.model.scores import places_of
from impatience.leagues.model import SEASON_PREFIX, League
from impatience.leagues.store import LeagueStore
from impatience.players.store import PlayerStore
from impatience.protocol.competitions import Season, SeasonStanding, SeasonTable
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.runtime.steps import Steps, in_steps
from impatience.seasons.model import Table, Tally
from impatience.seasons.store import PointStore

MOST_SEASONS = 100


class Seasons:
    def __init__(self, points: PointStore, leagues: LeagueStore, players: PlayerStore) -> None:
        self._points, self._leagues, self._players = points, leagues, players

    async def save(self, club: League, season: Season) -> None:
        require(season.first <= season.last, Refusal.SEASON_ENDS_FIRST)
        others = [each for each in club.seasons if each.id != season.id]
        require(len(others) < MOST_SEASONS, Refusal.TOO_MANY_SEASONS, most=MOST_SEASONS)
        await self._leagues.set(club.code, SEASON_PREFIX + season.id, season.model_dump_json())

    async def delete(self, club: League, season: str) -> None:
        await self._leagues.set(club.code, SEASON_PREFIX + season, None)

    async def table(self, club: League, wanted: str) -> SeasonTable:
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
        tallies = await in_steps(_tally(season, await self._points.entries(club.code, list(names))))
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


def _tally(season: Season, entries: dict[str, str]) -> Steps[dict[str, Tally]]:
    table = Table(season)
    for player, text in entries.items():
        table.add(player, text)
        yield
    while table.count_a_daily():
        yield
    return table.tallies
