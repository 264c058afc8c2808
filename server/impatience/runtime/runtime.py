"""The services that all the features of one node share."""

import asyncio
import contextlib

from impatience.protocol.codes import new_id
from impatience.runtime.config import Config
from impatience.runtime.errors import StoreError
from impatience.runtime.health import Health
from impatience.runtime.lag import LoopLag
from impatience.runtime.metrics import Metrics
from impatience.runtime.nodes import NodeRegistry
from impatience.runtime.search_worker import SearchWorker
from impatience.runtime.storage.batcher import Batcher
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.probes import ShardProbes
from impatience.runtime.subscriber import Subscriber
from impatience.runtime.tasks import Tasks
from impatience.runtime.topics import Topics

HEARTBEAT_SECONDS = 0.5
_RESUBSCRIBE_SECONDS = 0.25


class Runtime:
    def __init__(self, config: Config, database: Database) -> None:
        self.node = f"n{new_id()}"
        """The letter tells it from a node of 243c8f3, which append.lua must allow for."""
        self.config, self.database, self.clock = config, database, database.clock
        self.metrics = Metrics()
        self.tasks = Tasks()
        self.batcher = Batcher(database, self.tasks)
        self.subscriber = Subscriber(database, self.node)
        self.topics = Topics(database, self.subscriber)
        self._registry = NodeRegistry(database, self.node)
        self.lag = LoopLag(self.metrics)
        self.health = Health(self._registry, ShardProbes(database), self.lag, self.tasks)
        self._workers: list[SearchWorker] = []

    def search_worker(self, niceness: int) -> SearchWorker:
        """A process for searches, which is stopped with the node."""
        worker = SearchWorker(niceness)
        self._workers.append(worker)
        return worker

    async def start(self) -> None:
        self.database.log_refusals()
        self.database.wait_for_replicas(self.config.min_replicas)
        await self.health.beat()
        self.tasks.repeat(self.health.beat, HEARTBEAT_SECONDS)
        self.tasks.repeat(self.database.follow_primary, HEARTBEAT_SECONDS)
        self.tasks.repeat(self.subscriber.listen, _RESUBSCRIBE_SECONDS)
        self.tasks.repeat(self._update_metrics, 0)

    async def stop(self) -> None:
        await self.tasks.close()
        self.batcher.close()
        for worker in self._workers:
            worker.close()
        with contextlib.suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self._registry.retire()

    async def _update_metrics(self) -> None:
        await self.lag.tick()
        self.metrics.flush()
