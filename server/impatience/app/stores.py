"""Everything that is kept in Redis. docs/architecture.md lists the keys."""

from impatience.daily.leaderboard_store import BoardStore
from impatience.deals.store import DealStore
from impatience.history.store import DiaryStore
from impatience.leagues.store import LeagueStore
from impatience.players.store import PlayerStore
from impatience.races.store import RaceArchive
from impatience.rooms.store.directory import Directory
from impatience.rooms.store.logs import RoomLogs
from impatience.runtime.nodes import NodeRegistry
from impatience.runtime.storage.database import Database


class Store:
    """One node's handle on each part of the data. Lifetimes are in seconds."""

    def __init__(
        self, database: Database, node: str, *, room_ttl: int, guest_ttl: int, race_ttl: int, board_ttl: int
    ) -> None:
        self.database = database
        self.rooms = RoomLogs(database, node, room_ttl)
        self.players = PlayerStore(database, guest_ttl)
        self.races = RaceArchive(database, race_ttl, room_ttl)
        self.directory = Directory(database, room_ttl)
        self.deals = DealStore(database)
        self.diaries = DiaryStore(database)
        self.boards = BoardStore(database, board_ttl)
        self.leagues = LeagueStore(database, board_ttl)
        self.nodes = NodeRegistry(database, node)
