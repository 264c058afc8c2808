"""What passes between a tournament and its club. With no club, nothing does."""

from collections.abc import Callable
from typing import Literal

from impatience.leagues.store import LeagueStore
from impatience.players.mentions import Mentions
from impatience.players.store import unless_deleted
from impatience.protocol.codes import TOURNAMENT_CODE_LENGTH, new_code
from impatience.runtime.storage.clock import Clock
from impatience.seasons.store import PointStore
from impatience.tournaments.model import commands, schedule
from impatience.tournaments.model.standings import standings
from impatience.tournaments.model.state import Round, Tournament
from impatience.tournaments.store import TournamentStore
from impatience.webhooks.model import Notice, Placing
from impatience.webhooks.outbox import Outbox


class ClubTies:
    def __init__(
        self,
        store: TournamentStore,
        leagues: LeagueStore,
        points: PointStore,
        outbox: Outbox,
        mentions: Mentions,
        clock: Clock,
    ) -> None:
        self._store, self._leagues, self._points, self._outbox = store, leagues, points, outbox
        self._mentions, self._clock = mentions, clock

    async def create(self, tournament: Tournament) -> None:
        """Store a new tournament, once its organiser and its club lead to it."""
        with unless_deleted():
            await self._mentions.note(tournament.organiser, tournament.code)
        if tournament.club:
            await self._leagues.list_tournament(tournament.club, tournament.code)
        await self._store.create(tournament)

    async def ruling(self, tournament: Tournament) -> Callable[[Tournament], Tournament]:
        """A command that removes whom the club has banned, or ends the tournament if the club has gone."""
        if not tournament.club or tournament.ending:
            return lambda latest: latest
        clubs = await self._leagues.find([tournament.club])

        def rule(latest: Tournament) -> Tournament:
            if not clubs:
                return commands.stop_repeating(commands.cancel(latest))
            for player in latest.entrants.keys() & clubs[0].removed:
                latest = commands.ban(latest, player)
            return latest

        return rule

    async def announce(self, tournament: Tournament) -> None:
        await self._post(tournament, "starting_soon")

    async def count(self, tournament: Tournament, round_: Round) -> None:
        points = {
            each.player: each.points for each in round_.scores or () if each.outcome in ("won", "finished")
        }
        if tournament.club and points:
            await self._points.add_points(
                tournament.club, round_.id, "tournaments", round_.countdown_at, points
            )

    async def wrap_up(self, tournament: Tournament) -> None:
        if tournament.ending == "played" and not tournament.is_closed:
            await self._post(tournament, "results")
        if following := schedule.next_week(tournament, self._clock.now(), new_code(TOURNAMENT_CODE_LENGTH)):
            await self.create(following)

    async def _post(self, tournament: Tournament, event: Literal["starting_soon", "results"]) -> None:
        if not tournament.club:
            return
        table = standings(tournament) if event == "results" else []
        notice = Notice(
            event=event,
            title=tournament.name,
            path=f"/t/{tournament.code}",
            starts_at=tournament.started_at or tournament.starts_at,
            standings=[Placing(place=each.place, player=each.player, points=each.points) for each in table],
        )
        await self._outbox.post(tournament.club, f"{tournament.code} {event}", notice)
