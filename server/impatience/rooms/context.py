"""What every room on a node works with."""

from dataclasses import dataclass

from impatience.deals.pool import DealPool
from impatience.players.mentions import Mentions
from impatience.races.archive import RaceArchive
from impatience.races.finished import FinishedRaces
from impatience.races.records import Records
from impatience.rooms.model.commands import RunLimits
from impatience.rooms.progress_timer import ProgressTimer
from impatience.rooms.store.directory import RoomDirectory
from impatience.rooms.store.logs import RoomLogs
from impatience.runtime.runtime import Runtime
from impatience.runtime.search_worker import SearchWorker


@dataclass(frozen=True, slots=True)
class RoomContext:
    runtime: Runtime
    logs: RoomLogs
    directory: RoomDirectory
    mentions: Mentions
    archive: RaceArchive
    records: Records
    finished: FinishedRaces
    pool: DealPool
    bot_search: SearchWorker
    run_limits: RunLimits
    progress: ProgressTimer
