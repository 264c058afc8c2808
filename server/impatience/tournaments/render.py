"""A tournament as documents. None of them holds a seed, or the code of anyone else's room."""

from collections import OrderedDict
from dataclasses import dataclass

from impatience.leagues.model import League
from impatience.players.store import PlayerStore
from impatience.protocol import competitions, replies
from impatience.protocol.documents import LeagueMember, Settings
from impatience.protocol.refusals import Refusal, require
from impatience.protocol.terms import RequestId
from impatience.rooms.model.access import is_watchable
from impatience.runtime.steps import map_in_steps
from impatience.tournaments.model import standings
from impatience.tournaments.model.state import Round, Score, Tournament
from impatience.tournaments.rounds import RoundRooms
from impatience.tournaments.service import Tournaments, organises
from impatience.tournaments.store import summary_of

_TABLES_KEPT = 8


@dataclass(frozen=True, slots=True)
class TournamentView:
    """What all viewers share."""

    tournament: Tournament
    club: League | None
    details: competitions.TournamentDetails

    def message_for(self, player: str, follows: RequestId | None = None) -> replies.Tournament:
        in_play = self.tournament.round_in_play
        room = in_play and in_play.room_of(player)
        part = competitions.Part(
            status=self.tournament.entrants.get(player),
            organises=organises(self.tournament, self.club, player),
            room=room.code if room else None,
        )
        return replies.Tournament(**dict(self.details), you=part, follows=follows)


@dataclass(slots=True)
class _Table:
    """The standings of one version of a tournament, and their rows as they were last shown."""

    tournament: Tournament
    standings: list[standings.Standing]
    _shown: tuple[dict[str, str], set[str], list[competitions.TournamentStanding]] | None = None

    async def rows(self, names: dict[str, str], programs: set[str]) -> list[competitions.TournamentStanding]:
        if self._shown and self._shown[:2] == (names, programs):
            return self._shown[2]
        scored = [each.number for each in self.tournament.rounds if each.scores and not each.is_final]

        def row(each: standings.Standing) -> competitions.TournamentStanding:
            return competitions.TournamentStanding(
                place=each.place,
                player=each.player,
                name=names[each.player],
                points=each.points,
                home=each.home,
                time_ms=each.time_ms,
                rounds=[each.rounds.get(number) for number in scored],
                final_place=each.final_place,
                withdrawn=self.tournament.entrants[each.player] == "withdrawn",
                program=each.player in programs,
            )

        rows = await map_in_steps(row, self.standings)
        self._shown = names, programs, rows
        return rows


class TournamentViews:
    """Names are read afresh each time. Rows are kept only while all that they were made of is the same."""

    def __init__(self, tournaments: Tournaments, rooms: RoundRooms, players: PlayerStore) -> None:
        self._tournaments, self._rooms, self._players = tournaments, rooms, players
        self._tables: OrderedDict[str, _Table] = OrderedDict()

    async def of(self, tournament: Tournament) -> TournamentView:
        club, table = await self._tournaments.club_of(tournament), self._table_of(tournament)
        names = await self._players.names([tournament.organiser, *(each.player for each in table.standings)])
        rows = await table.rows(names, await self._players.programs_among(names))
        details = competitions.TournamentDetails(
            **dict(summary_of(tournament)),
            organiser=LeagueMember(player=tournament.organiser, name=names[tournament.organiser]),
            club=competitions.ClubName(code=club.code, name=club.name) if club else None,
            settings=Settings.model_validate(tournament.options, from_attributes=True),
            planned_rounds=tournament.planned_rounds,
            final=tournament.final,
            interval=tournament.interval,
            paused=tournament.paused,
            next_round_at=None if tournament.paused else tournament.next_round_at,
            standings=rows,
            rounds=[_summary(tournament, round_) for round_ in tournament.rounds],
        )
        return TournamentView(tournament, club, details)

    async def round(self, tournament: Tournament, number: int) -> competitions.RoundDetails:
        require(1 <= number <= len(tournament.rounds), Refusal.NO_SUCH_ROUND)
        round_, watch_codes = tournament.rounds[number - 1], []
        if (scores := round_.scores) is None:
            async with self._rooms.use(round_) as rooms:
                scores = standings.scores(
                    [room.state.race for room in rooms], tournament.with_status("removed")
                )
                watch_codes = [room.state.watch_code for room in rooms if is_watchable(room.state)]
        table = {each.player: each.rounds for each in self._table_of(tournament).standings}
        names = await self._players.names(score.player for score in scores)
        races = {player: room.race for room in round_.rooms for player in room.players}

        def result(score: Score) -> competitions.RoundResult:
            before = sum(
                points for earlier, points in table.get(score.player, {}).items() if earlier < number
            )
            return competitions.RoundResult(
                place=score.place,
                player=score.player,
                name=names[score.player],
                points=score.points,
                total=before + (0 if round_.is_final else score.points),
                home=score.home,
                time_ms=score.time_ms,
                status=score.outcome,
                race=races[score.player],
            )

        results = await map_in_steps(result, scores)
        return competitions.RoundDetails(
            **dict(_summary(tournament, round_)), racers=len(races), results=results, watch_codes=watch_codes
        )

    def _table_of(self, tournament: Tournament) -> _Table:
        table = self._tables.pop(tournament.code, None)
        if table is None or table.tournament is not tournament:
            table = _Table(tournament, standings.standings(tournament))
        self._tables[tournament.code] = table
        if len(self._tables) > _TABLES_KEPT:
            self._tables.popitem(last=False)
        return table


def _summary(tournament: Tournament, round_: Round) -> competitions.RoundSummary:
    return competitions.RoundSummary(
        number=round_.number,
        final=round_.is_final,
        over=round_.seed is None,
        starts_at=tournament.start_of(round_),
        time_called=round_.time_called,
        races=[room.race for room in round_.rooms],
    )
