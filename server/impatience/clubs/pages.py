"""All that a club's page shows."""

from dataclasses import dataclass

from impatience.leagues.model import League
from impatience.leagues.service import Leagues
from impatience.leagues.store import LeagueStore
from impatience.players.store import PlayerStore
from impatience.protocol.competitions import Club, ClubPart
from impatience.protocol.documents import LeagueMember
from impatience.tournaments.store import TournamentStore
from impatience.webhooks.handlers import webhook_status


@dataclass(frozen=True, slots=True)
class ClubPage:
    league: League
    document: Club


class ClubPages:
    def __init__(
        self, leagues: Leagues, store: LeagueStore, tournaments: TournamentStore, players: PlayerStore
    ) -> None:
        self._leagues, self._store, self._tournaments, self._players = leagues, store, tournaments, players

    async def of(self, league: League) -> ClubPage:
        document = Club(
            **dict(await self._leagues.details(league)),
            approval=league.needs_approval,
            seasons=league.seasons,
            tournaments=await self._tournaments.summaries(await self._store.tournaments(league.code)),
        )
        return ClubPage(league, document)

    async def part_of(self, league: League, player: str) -> ClubPart:
        is_moderator = league.is_moderator(player)
        return ClubPart(
            role=league.roles().get(player),
            applied=player in league.applicants,
            removed=player in league.removed,
            applicants=await self._named(league.applicants) if is_moderator else [],
            banned=await self._named(league.removed) if is_moderator else [],
            webhook=webhook_status(league) if player in league.owners else None,
        )

    async def _named(self, players: list[str]) -> list[LeagueMember]:
        names = await self._players.stored_names(players)
        return [LeagueMember(player=player, name=name) for player in players if (name := names[player])]
