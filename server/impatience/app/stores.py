"""The features' data in Redis, for a server or for a command that works without one."""

from impatience.analysis.store import ReviewStore
from impatience.daily.store import attempts
from impatience.daily.store.leaderboards import LeaderboardStore
from impatience.deals.store import DealStore
from impatience.history import store as history
from impatience.leagues.store import MEMBERSHIPS, LeagueStore
from impatience.matching.ghosts import DEALS_MET, GhostStore
from impatience.matching.store import QueueStore
from impatience.players import mentions
from impatience.players.access import devices
from impatience.players.access.links import LinkStore
from impatience.players.access.recovery import RecoveryCodes
from impatience.players.store import PlayerStore
from impatience.progress import store as progress
from impatience.races.archive import RaceArchive
from impatience.ratings import store as ratings
from impatience.ratings.ladder_store import LadderStore
from impatience.rooms.store.directory import RoomDirectory
from impatience.runtime.config import Config
from impatience.runtime.storage.database import Database
from impatience.seasons.store import PointStore
from impatience.tournaments.store import TournamentStore
from impatience.webhooks.outbox import Outbox
from impatience.win_rates.store import WinRateStore

_PLAYER_PARTS = (
    *devices.PARTS,
    *history.PARTS,
    *progress.PARTS,
    *ratings.PARTS,
    *attempts.PARTS,
    DEALS_MET,
    MEMBERSHIPS,
    *mentions.PARTS,
)
"""What features keep in a player's record. These parts live, and are deleted, with the player."""


class Stores:
    def __init__(self, config: Config, database: Database) -> None:
        self.database = database
        self.players = players = PlayerStore(database, config.guest_ttl, _PLAYER_PARTS)
        self.devices = devices.DeviceStore(database, players)
        self.links = LinkStore(database, players, self.devices)
        self.recovery_codes = RecoveryCodes(database, players, self.devices)
        self.deals = DealStore(database)
        self.archive = RaceArchive(database, race_ttl=config.race_ttl, room_ttl=config.room_ttl)
        self.reviews = ReviewStore(database)
        self.directory = RoomDirectory(database, config.room_ttl)
        self.mentions = mentions.Mentions(players, database.clock, mentions.ROOMS)
        self.tournament_mentions = mentions.Mentions(players, database.clock, mentions.TOURNAMENTS)
        self.history = history.HistoryStore(database, players)
        self.progress = progress.ProgressStore(database, players)
        self.ratings = ratings.RatingStore(database, players, config.room_ttl)
        self.ladders = LadderStore(database)
        self.queue = QueueStore(database)
        self.ghosts = GhostStore(database, players, self.ratings, config.race_ttl)
        self.attempts = attempts.AttemptStore(database, players)
        self.leaderboards = LeaderboardStore(database, config.board_ttl)
        self.leagues = LeagueStore(database, players, config.board_ttl)
        self.points = PointStore(database, self.leagues, config.room_ttl)
        self.tournaments = TournamentStore(database, config.board_ttl)
        self.outbox = Outbox(database)
        self.win_rates = WinRateStore(database, config.board_ttl)
