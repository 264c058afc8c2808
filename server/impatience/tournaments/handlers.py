"""The socket's requests about tournaments."""

from collections.abc import Callable
from functools import partial

from impatience.gateway.follows import Feed, Follows
from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.leagues.service import Leagues
from impatience.players.store import NAMES_TOPIC, PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.codes import TOURNAMENT_CODE_LENGTH, new_code
from impatience.protocol.competitions import RoundDetails
from impatience.protocol.refusals import Refusal, require
from impatience.runtime.storage.clock import Clock
from impatience.tournaments.attendance import Attendance
from impatience.tournaments.club_ties import ClubTies
from impatience.tournaments.director import round_topic
from impatience.tournaments.model import commands
from impatience.tournaments.model.planning import plan
from impatience.tournaments.model.state import Tournament
from impatience.tournaments.render import TournamentView, TournamentViews
from impatience.tournaments.service import Tournaments
from impatience.tournaments.store import topic_of


class EntrantHandlers:
    def __init__(
        self,
        tournaments: Tournaments,
        views: TournamentViews,
        attendance: Attendance,
        follows: Follows,
        limits: Limits,
    ) -> None:
        self._tournaments, self._views, self._attendance = tournaments, views, attendance
        self._follows, self._limits = follows, limits

    @handles(requests.JoinTournament)
    async def join(self, session: Session, request: requests.JoinTournament) -> None:
        self._limits.requests.spend(session.address)
        tournament = await self._tournaments.look_up(request.code, session.address)
        if enters := request.type == "join_tournament":
            tournament = await self._tournaments.enter(tournament, session.player)
        session.send((await self._views.of(tournament)).message_for(session.player), request.id)
        self._attendance.add(session, tournament.code, insists=enters)

    @handles(requests.LeaveTournament)
    async def leave(self, session: Session, request: requests.LeaveTournament) -> replies.Tournament:
        self._limits.requests.spend(session.address)
        code = (await self._tournaments.look_up(request.code, session.address)).code
        tournament = await self._tournaments.change(code, partial(commands.withdraw, player=session.player))
        return (await self._views.of(tournament)).message_for(session.player)

    @handles(requests.FollowTournament)
    async def follow_tournament(self, session: Session, request: requests.FollowTournament) -> None:
        code = (await self._tournaments.look_up(request.code, session.address)).code

        async def read() -> TournamentView:
            return await self._views.of(await self._tournaments.get(code))

        async def reply(view: TournamentView) -> replies.Tournament:
            return view.message_for(session.player, follows=request.id)

        await self._follows.begin(
            session, request, Feed(topic_of(code), {topic_of(code), NAMES_TOPIC}, read, reply)
        )

    @handles(requests.FollowRound)
    async def follow_round(self, session: Session, request: requests.FollowRound) -> None:
        code = (await self._tournaments.look_up(request.code, session.address)).code

        async def read() -> RoundDetails:
            return await self._views.round(await self._tournaments.get(code), request.round)

        async def reply(whole: RoundDetails) -> replies.RoundUpdate:
            own = next((result for result in whole.results if result.player == session.player), None)
            shown = dict(whole) | {"results": whole.results[: request.limit]}
            return replies.RoundUpdate(**shown, follows=request.id, own=own)

        topics = {topic_of(code), round_topic(code), NAMES_TOPIC}
        await self._follows.begin(
            session, request, Feed((round_topic(code), request.round), topics, read, reply)
        )


class OrganiserHandlers:
    def __init__(
        self,
        tournaments: Tournaments,
        views: TournamentViews,
        ties: ClubTies,
        leagues: Leagues,
        players: PlayerStore,
        limits: Limits,
        clock: Clock,
    ) -> None:
        self._tournaments, self._views, self._ties, self._leagues = tournaments, views, ties, leagues
        self._players, self._limits, self._clock = players, limits, clock

    @handles(requests.CreateTournament)
    async def create(self, session: Session, request: requests.CreateTournament) -> replies.Tournament:
        club = None if request.club is None else await self._leagues.look_up(request.club, session.address)
        if club:
            club.require_moderator(session.player)
        codes = [new_code(TOURNAMENT_CODE_LENGTH) for _ in range(2)]
        tournament = plan(request, session.player, club.code if club else None, self._clock.now(), codes)
        self._limits.tournaments.spend(session.address)
        await self._players.visit(session.player)
        await self._ties.create(tournament)
        return (await self._views.of(tournament)).message_for(session.player)

    @handles(requests.RunTournament)
    async def run(self, session: Session, request: requests.RunTournament) -> replies.Tournament:
        self._limits.requests.spend(session.address)
        tournament, now = await self._tournaments.look_up(request.code, session.address), self._clock.now()
        await self._tournaments.require_organiser(tournament, session.player)
        cancels = request.type == "cancel_tournament"
        if cancels or request.type == "call_round":
            await self._check_cutting_short(tournament, session.player, cancels=cancels)
        if cancels and tournament.weekly:
            self._limits.tournaments.spend(session.address)  # It makes next week's.
        by_type: dict[str, Callable[[Tournament], Tournament]] = {
            "start_tournament": partial(commands.start, now=now),
            "pause_tournament": partial(commands.pause, now=now, paused=True),
            "resume_tournament": partial(commands.pause, now=now, paused=False),
            "call_round": partial(commands.call_time, number=len(tournament.rounds)),
            "cancel_tournament": commands.cancel,
            "stop_repeating": commands.stop_repeating,
        }
        changed = await self._tournaments.change(tournament.code, by_type[request.type])
        return (await self._views.of(changed)).message_for(session.player)

    @handles(requests.RemoveEntrant)
    async def remove(self, session: Session, request: requests.RemoveEntrant) -> replies.Done:
        self._limits.requests.spend(session.address)
        require(request.player != session.player, Refusal.REMOVING_YOURSELF)
        code = (await self._tournaments.look_up(request.code, session.address)).code
        await self._tournaments.remove(code, request.player, session.player)
        return replies.Done()

    async def _check_cutting_short(self, tournament: Tournament, organiser: str, *, cancels: bool) -> None:
        """One who is in the round is held to what a host is, and cannot void their own rated result."""
        round_, rated = tournament.round_in_play, tournament.options.rated
        if round_ is None or not round_.room_of(organiser):
            return
        results = (await self._views.round(tournament, round_.number)).results
        status = next((each.status for each in results if each.player == organiser), "playing")
        if cancels:
            require(
                not rated or status == "idle" or self._clock.now() < tournament.start_of(round_),
                Refusal.ROUND_IS_YOURS_TOO,
            )
        else:
            require(status != "playing", Refusal.FINISH_BEFORE_CALLING_TIME)
            require(not rated or status in ("won", "idle"), Refusal.ROUND_TIME_IS_FOR_WINNERS)
