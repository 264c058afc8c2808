"""A node: every feature, built and wired together in one process. Only this file knows them all."""

import contextlib
from collections.abc import AsyncIterator

from fastapi import APIRouter

from impatience.analysis.handlers import AnalysisHandlers
from impatience.analysis.hints import Hints
from impatience.analysis.reviews import Reviews
from impatience.app.stores import Stores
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
from impatience.races.finished import FinishedRaces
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
from impatience.rooms.model.commands import RunLimits
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.routes import room_routes
from impatience.rooms.store.logs import RoomLogs
from impatience.rooms.visits import Visits
from impatience.runtime.chores import Chores
from impatience.runtime.config import Config
from impatience.runtime.runtime import Runtime
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.rehearsal import rehearse
from impatience.sharing.handlers import SharingHandlers
from impatience.sharing.qr import QrCodes
from impatience.sharing.routes import sharing_routes

_FORGET_LIMITS_SECONDS = 10


class Node:
    def __init__(self, config: Config, database: Database, origin: str | None) -> None:
        """`origin` is the address at which other devices can reach the server, if it knows one."""
        self.runtime = runtime = Runtime(config, database)
        self.stores = stores = Stores(config, database)
        limits, players, clock = Limits(config), stores.players, runtime.clock
        self.gateway = gateway = Gateway(runtime, limits)
        runtime.health.listeners.append(
            lambda available: gateway.tell_everyone(replies.Service(available=available))
        )
        waits, visits = Waits(gateway), Visits(gateway)
        follows = Follows(gateway, waits)

        chores = Chores(runtime.search_worker(niceness=5))
        qr_codes = QrCodes(limits, chores)
        self.records = records = Records(runtime, stores.archive, players, chores)

        daily_entries = DailyEntries(stores.attempts, stores.leaderboards, players)
        self.ratings = ratings = Ratings(stores.ratings, stores.ladders, players, clock)
        progress = ProgressIntake(stores.progress, stores.history, players, records)
        self.finished = FinishedRaces(
            runtime,
            consumers=[
                HistoryConsumer(stores.history),
                daily_entries,
                stores.win_rates,
                ratings,
                progress,
                stores.ghosts,
            ],
        )

        self.pool = DealPool(runtime, stores.deals)
        short_searches = runtime.search_worker(niceness=5)
        self.room_context = room_context = RoomContext(
            runtime=runtime,
            logs=RoomLogs(database, runtime.node, config.room_ttl),
            directory=stores.directory,
            mentions=stores.mentions,
            archive=stores.archive,
            records=records,
            finished=self.finished,
            pool=self.pool,
            bot_search=short_searches,
            run_limits=RunLimits(config.max_run_actions, config.max_run_moves),
        )
        self.rooms = RoomRegistry(room_context)

        self.daily_deals = DailyDeals(runtime, stores.leaderboards, self.pool)
        attempts = Attempts(stores.attempts, self.daily_deals, self.rooms, clock)
        leaderboards = Leaderboards(stores.leaderboards, players, clock)
        leagues = Leagues(stores.leagues, players, limits.wrong_codes)
        profiles = Profiles(
            players, stores.history, stores.attempts, stores.leaderboards, stores.ratings, leagues, clock
        )
        online, room_eraser = OnlinePlayers(gateway), RoomEraser(self.rooms)
        passkeys = Passkeys(gateway, database, players, stores.devices)
        access = Access(
            stores.devices, stores.links, stores.recovery_codes, passkeys, Throttle(database, config)
        )
        exports = Exports(players, profiles, access, self.rooms)
        self.deletion = PlayerDeletion(
            players,
            erasers=[
                room_eraser,
                daily_entries,
                leagues,
                ratings,
                stores.progress,
                stores.queue,
                stores.recovery_codes,
            ],
        )
        programs = Programs(players, rankings=[daily_entries, ratings])
        identity = IdentityChanges(
            runtime, players, stores.devices, online, visits, room_eraser, self.deletion
        )
        matches = Matches(stores.queue, self.rooms, visits, players, limits)
        self.queue = Queue(gateway, stores.queue, matches, Offers(stores.ghosts, records, players), visits)
        self.crowd = CrowdCount(runtime, self.rooms, self.queue)
        hints = Hints(short_searches, config.max_queued_hints)
        reviews = Reviews(runtime, records, stores.reviews)

        add_handlers(
            gateway,
            waits,
            PlayerHandlers(gateway, players, access, online, programs, origin),
            AccessHandlers(access, players, online, limits),
            EnteringHandlers(self.rooms, visits, waits, players, records, limits),
            LobbyHandlers(visits, clock),
            ListingHandlers(stores.directory, follows),
            ActionHandlers(room_context, visits),
            ChatHandlers(visits, players, stores.mentions, limits),
            DailyHandlers(attempts, players, visits, waits),
            QueueHandlers(self.queue, visits, players, stores.ratings, limits),
            CrowdHandlers(self.crowd, follows),
            LeagueHandlers(leagues, limits),
            FollowHandlers(leagues, leaderboards, follows),
            ProfileHandlers(profiles, exports, identity, players, limits),
            ProgressHandlers(
                stores.progress, progress, ProgressTables(stores.progress, stores.ratings, players), limits
            ),
            AnalysisHandlers(hints, reviews, visits, waits, limits),
            SharingHandlers(qr_codes, limits),
        )
        self.routers: list[APIRouter] = [
            race_routes(records),
            room_routes(stores.directory),
            daily_routes(leaderboards),
            league_routes(leagues, leaderboards),
            rating_routes(stores.ratings, Ladders(stores.ladders, players), players, records),
            sharing_routes(qr_codes),
            session_routes(config),
        ]

    async def start(self) -> None:
        await self.runtime.start()
        for part in (self.rooms, self.finished, self.pool, self.daily_deals, self.queue, self.crowd):
            part.start()
        announce_turnovers(self.runtime)
        self.runtime.tasks.repeat(self.gateway.limits.forget_idle, _FORGET_LIMITS_SECONDS)

    async def stop(self) -> None:
        await self.runtime.stop()
        self.rooms.close()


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
