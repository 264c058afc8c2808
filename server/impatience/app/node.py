"""A node: every feature, built and wired together in one process. Only this file knows them all."""

import contextlib
from collections.abc import AsyncIterator
from typing import Protocol

from fastapi import APIRouter

from impatience.analysis.handlers import AnalysisHandlers
from impatience.analysis.hints import Hints
from impatience.analysis.reviews import Reviews
from impatience.app.previews import Previews
from impatience.app.stores import Stores
from impatience.clubs.authority import ClubAuthority
from impatience.clubs.handlers import ClubHandlers, ClubRoomHandlers
from impatience.clubs.pages import ClubPages
from impatience.clubs.rooms import ClubRooms
from impatience.clubs.routes import club_routes
from impatience.daily.attempts import Attempts
from impatience.daily.deals import DailyDeals
from impatience.daily.entries import DailyEntries
from impatience.daily.handlers import DailyHandlers
from impatience.daily.leaderboards import Leaderboards
from impatience.daily.routes import daily_routes
from impatience.daily.turnover import announce_turnovers
from impatience.deals.pool import DealPool
from impatience.gateway.follows import Follows
from impatience.gateway.handlers import add_handlers
from impatience.gateway.limits import Limits
from impatience.gateway.session import Gateway
from impatience.gateway.waits import Waits
from impatience.history.consumer import HistoryConsumer
from impatience.leagues.following import FollowHandlers
from impatience.leagues.handlers import LeagueHandlers
from impatience.leagues.routes import league_routes
from impatience.leagues.service import Leagues
from impatience.matching.crowd import CrowdCount
from impatience.matching.handlers import CrowdHandlers, QueueHandlers
from impatience.matching.matches import Matches
from impatience.matching.offers import Offers
from impatience.matching.queue import Queue
from impatience.players.access.handlers import AccessHandlers
from impatience.players.access.passkeys import Passkeys
from impatience.players.access.routes import session_routes
from impatience.players.access.service import Access
from impatience.players.access.throttle import Throttle
from impatience.players.erasers import Eraser
from impatience.players.handlers import PlayerHandlers
from impatience.players.online import OnlinePlayers
from impatience.players.programs import Programs
from impatience.profiles.deletion import PlayerDeletion
from impatience.profiles.export import Exports
from impatience.profiles.handlers import ProfileHandlers
from impatience.profiles.identity import IdentityChanges
from impatience.profiles.service import Profiles
from impatience.progress.handlers import ProgressHandlers
from impatience.progress.intake import ProgressIntake
from impatience.progress.tables import ProgressTables
from impatience.protocol import replies
from impatience.races.finished import Consumer, FinishedRaces
from impatience.races.packer import RecordPacker
from impatience.races.records import Records
from impatience.races.routes import race_routes
from impatience.ratings.ladders import Ladders
from impatience.ratings.routes import rating_routes
from impatience.ratings.service import Ratings
from impatience.rooms.context import RoomContext
from impatience.rooms.eraser import RoomEraser
from impatience.rooms.handlers.actions import ActionHandlers
from impatience.rooms.handlers.chat import ChatHandlers
from impatience.rooms.handlers.entering import EnteringHandlers
from impatience.rooms.handlers.listings import ListingHandlers
from impatience.rooms.handlers.lobby import LobbyHandlers
from impatience.rooms.handlers.moderation import ModerationHandlers
from impatience.rooms.model.commands import RunLimits
from impatience.rooms.patrons import Patrons
from impatience.rooms.progress_timer import ProgressTimer
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.routes import room_routes
from impatience.rooms.store.logs import RoomLogs
from impatience.rooms.visits import Visits
from impatience.runtime.capacity_watch import CHECK_SECONDS, CapacityWatch
from impatience.runtime.chores import Chores
from impatience.runtime.config import Config
from impatience.runtime.runtime import Runtime
from impatience.runtime.storage import widening
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.rehearsal import rehearse
from impatience.seasons.handlers import SeasonHandlers
from impatience.seasons.routes import season_routes
from impatience.seasons.service import Seasons
from impatience.sharing.handlers import SharingHandlers
from impatience.sharing.qr import QrCodes
from impatience.sharing.routes import sharing_routes
from impatience.tournaments.attendance import Attendance
from impatience.tournaments.club_ties import ClubTies
from impatience.tournaments.director import Director
from impatience.tournaments.handlers import EntrantHandlers, OrganiserHandlers
from impatience.tournaments.render import TournamentViews
from impatience.tournaments.rounds import RoundRooms
from impatience.tournaments.routes import tournament_routes
from impatience.tournaments.service import Tournaments
from impatience.webhooks.handlers import WebhookHandlers
from impatience.webhooks.sender import WebhookSender

_FORGET_LIMITS_SECONDS = 10


class _Startable(Protocol):
    def start(self) -> None: ...


class Node:
    def __init__(self, config: Config, database: Database, origin: str | None) -> None:
        """`origin` is the address at which other devices can reach the server, if it knows one."""
        self.runtime = runtime = Runtime(config, database)
        self.stores = Stores(config, database)
        self.gateway = gateway = Gateway(runtime, Limits(config))
        runtime.health.listeners.append(
            lambda available: gateway.tell_everyone(replies.Service(available=available))
        )
        self.routers: list[APIRouter] = []
        self._background: list[_Startable] = []
        self._waits, self._visits, self._patrons = Waits(gateway), Visits(gateway), Patrons()
        self._follows = Follows(gateway, self._waits)
        add_handlers(gateway, self._waits)

        # Each uses what those before it have built.
        self._add_races()
        self._add_rooms()
        self._add_daily()
        self._add_matching()
        self._add_tournaments()
        self._add_clubs(origin)
        self._add_players(origin)
        self.previews = Previews(self.tournaments, self._leagues, self.rooms, self.records, gateway.limits)

    async def start(self) -> None:
        await self.runtime.start()
        for part in self._background:
            part.start()
        announce_turnovers(self.runtime)
        self.runtime.tasks.repeat(widening.WidthWatch(self.runtime.database).check, widening.CHECK_SECONDS)
        self.runtime.tasks.repeat(self.gateway.limits.forget_idle, _FORGET_LIMITS_SECONDS)
        capacity = CapacityWatch(self.runtime.config, self.runtime.database, self.runtime.metrics)
        self.runtime.tasks.repeat(capacity.check, CHECK_SECONDS)

    async def stop(self) -> None:
        await self.runtime.stop()
        self.rooms.close()

    def _add_races(self) -> None:
        """Their records, and all that acts on a finished one."""
        runtime, stores, players, limits = self.runtime, self.stores, self.stores.players, self.gateway.limits
        chores = self._chores = Chores(runtime.search_worker(niceness=5))
        qr_codes = QrCodes(limits, chores)
        self.records = records = Records(runtime, stores.archive, players, chores)
        self._daily_entries = DailyEntries(stores.attempts, stores.leaderboards, players)
        self.ratings = Ratings(stores.ratings, stores.ladders, players, runtime.clock)
        progress = ProgressIntake(stores.progress, stores.history, players, records)
        prompt: list[Consumer] = [HistoryConsumer(stores.history), self._daily_entries, self.ratings]
        self.finished = FinishedRaces(
            runtime, [*prompt, stores.win_rates, progress, stores.ghosts, stores.points]
        )
        add_handlers(
            self.gateway,
            ProgressHandlers(
                stores.progress, progress, ProgressTables(stores.progress, stores.ratings, players), limits
            ),
            SharingHandlers(qr_codes, limits),
        )
        self.routers += (
            race_routes(records),
            rating_routes(stores.ratings, Ladders(stores.ladders, players), players, records),
            sharing_routes(qr_codes),
        )
        self.packer = RecordPacker(runtime, stores.archive, chores)
        self._background += self.finished, self.packer

    def _add_rooms(self) -> None:
        runtime, stores, limits, visits = self.runtime, self.stores, self.gateway.limits, self._visits
        config, short_searches = runtime.config, runtime.search_worker(niceness=5)
        self.pool = DealPool(runtime, stores.deals)
        self.room_context = RoomContext(
            runtime=runtime,
            logs=RoomLogs(runtime),
            directory=stores.directory,
            mentions=stores.mentions,
            archive=stores.archive,
            records=self.records,
            finished=self.finished,
            pool=self.pool,
            bot_search=short_searches,
            run_limits=RunLimits(config.max_run_actions, config.max_run_moves),
            progress=ProgressTimer(runtime.lag),
        )
        self.rooms = RoomRegistry(self.room_context)
        hints, reviews = (
            Hints(short_searches, config.max_queued_hints),
            Reviews(runtime, self.records, stores.reviews),
        )
        add_handlers(
            self.gateway,
            EnteringHandlers(
                self.rooms, visits, self._waits, stores.players, self.records, self._patrons, limits
            ),
            LobbyHandlers(visits, runtime.clock),
            ModerationHandlers(visits, self._patrons),
            ListingHandlers(stores.directory, self._follows),
            ActionHandlers(self.room_context, visits),
            ChatHandlers(visits, stores.players, stores.mentions, limits),
            AnalysisHandlers(hints, reviews, visits, self._waits, limits),
        )
        self.routers.append(room_routes(stores.directory))
        self._background += self.rooms, self.pool

    def _add_daily(self) -> None:
        stores, clock, limits = self.stores, self.runtime.clock, self.gateway.limits
        self.daily_deals = DailyDeals(self.runtime, stores.leaderboards, self.pool)
        attempts = Attempts(stores.attempts, self.daily_deals, self.rooms, clock)
        leaderboards = Leaderboards(stores.leaderboards, stores.players, clock)
        self._leagues = leagues = Leagues(stores.leagues, stores.players, limits.wrong_codes)
        add_handlers(
            self.gateway,
            DailyHandlers(attempts, stores.players, self._visits, self._waits),
            LeagueHandlers(leagues, limits),
            FollowHandlers(leagues, leaderboards, self._follows),
        )
        self.routers += daily_routes(leaderboards), league_routes(leagues, leaderboards)
        self._background.append(self.daily_deals)

    def _add_matching(self) -> None:
        stores, players, limits, visits = self.stores, self.stores.players, self.gateway.limits, self._visits
        matches = Matches(stores.queue, self.rooms, visits, players, limits)
        self.queue = Queue(
            self.gateway, stores.queue, matches, Offers(stores.ghosts, self.records, players), visits
        )
        crowd = CrowdCount(self.runtime, self.rooms, self.queue)
        add_handlers(
            self.gateway,
            QueueHandlers(self.queue, visits, players, stores.ratings, limits),
            CrowdHandlers(crowd, self._follows),
        )
        self._background += self.queue, crowd

    def _add_tournaments(self) -> None:
        stores, players, limits, clock = (
            self.stores,
            self.stores.players,
            self.gateway.limits,
            self.runtime.clock,
        )
        store, notes, rooms = stores.tournaments, stores.tournament_mentions, RoundRooms(self.rooms, players)
        ties = ClubTies(store, stores.leagues, stores.points, stores.outbox, notes, clock)
        self.director = Director(self.runtime, store, rooms, self.pool, self.ratings, ties)
        self.tournaments = tournaments = Tournaments(
            store, self.director, rooms, self._leagues, stores.leagues, players, notes, limits.wrong_codes
        )
        self._patrons.authorities["tournament"] = tournaments
        views = TournamentViews(tournaments, rooms, players)
        attendance = Attendance(self.gateway, store, self.rooms, self._visits, players)
        add_handlers(
            self.gateway,
            EntrantHandlers(tournaments, views, attendance, self._follows, limits),
            OrganiserHandlers(tournaments, views, ties, self._leagues, players, limits, clock),
        )
        self.routers.append(tournament_routes(tournaments, views, self._chores, self.runtime.config))
        self._background.append(self.director)

    def _add_clubs(self, origin: str | None) -> None:
        runtime, stores, players, leagues = self.runtime, self.stores, self.stores.players, self._leagues
        rooms = ClubRooms(runtime, self.rooms, leagues, stores.leagues)
        authority = self._patrons.authorities["club"] = ClubAuthority(leagues, rooms, self.tournaments)
        pages = ClubPages(leagues, stores.leagues, stores.tournaments, players)
        seasons = Seasons(stores.points, stores.leagues, players, self._chores)
        add_handlers(
            self.gateway,
            ClubHandlers(leagues, stores.leagues, pages, authority, self._follows),
            ClubRoomHandlers(leagues, rooms, self.rooms, self._visits, players),
            SeasonHandlers(seasons, leagues, self._follows),
            WebhookHandlers(runtime, leagues, stores.leagues, stores.outbox),
        )
        self.routers += club_routes(pages, leagues), season_routes(seasons, leagues)
        self._background += rooms, WebhookSender(runtime, stores.outbox, stores.leagues, players, origin)

    def _add_players(self, origin: str | None) -> None:
        runtime, stores, players, gateway = self.runtime, self.stores, self.stores.players, self.gateway
        online, room_eraser = OnlinePlayers(gateway), RoomEraser(self.rooms)
        passkeys = Passkeys(gateway, runtime.database, players, stores.devices)
        throttle = Throttle(runtime.database, runtime.config)
        access = Access(stores.devices, stores.links, stores.recovery_codes, passkeys, throttle)
        profiles = Profiles(
            players,
            stores.history,
            stores.attempts,
            stores.leaderboards,
            stores.ratings,
            self._leagues,
            stores.tournaments,
            stores.tournament_mentions,
            runtime.clock,
        )
        rankings: list[Eraser] = [self._daily_entries, self.ratings]
        self.deletion = PlayerDeletion(
            players,
            [
                room_eraser,
                *rankings,
                self._leagues,
                self.tournaments,
                stores.progress,
                stores.queue,
                stores.recovery_codes,
            ],
        )
        identity = IdentityChanges(
            runtime, players, stores.devices, online, self._visits, room_eraser, self.deletion
        )
        add_handlers(
            gateway,
            PlayerHandlers(gateway, players, access, online, Programs(players, rankings), origin),
            AccessHandlers(access, players, online, gateway.limits),
            ProfileHandlers(
                profiles, Exports(players, profiles, access, self.rooms), identity, players, gateway.limits
            ),
        )
        self.routers.append(session_routes(runtime.config))


@contextlib.asynccontextmanager
async def running_node(config: Config, redis_url: str, origin: str | None) -> AsyncIterator[Node]:
    """Raises `StartupError` if Redis cannot be used."""
    async with contextlib.aclosing(await Database.open(redis_url, config.key_prefix, rehearse)) as database:
        node = Node(config, database, origin)
        try:
            await node.start()
            yield node
        finally:
            await node.stop()
