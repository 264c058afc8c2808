"""Everything that is kept in Redis. docs/architecture.md lists the keys."""

from impatience.store.boards import BoardStore
from impatience.store.database import Database
from impatience.store.deals import DealStore
from impatience.store.diaries import DiaryStore
from impatience.store.directory import Directory
from impatience.store.leagues import LeagueStore
from impatience.store.nodes import NodeRegistry
from impatience.store.players import PlayerStore
from impatience.store.races import RaceArchive
from impatience.store.rooms import RoomLogs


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
