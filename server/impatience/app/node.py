"""One server process's part of the system, put together and kept running."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from impatience.analysis.service import Coach
from impatience.app.stores import Store
from impatience.daily.deals import PREPARE_SECONDS, prepare_days
from impatience.deals.pool import DealPool
from impatience.protocol.codes import new_id
from impatience.rooms.model.commands import RunLimits
from impatience.rooms.registry import Rooms
from impatience.runtime.config import Config
from impatience.runtime.context import Context
from impatience.runtime.errors import StoreError
from impatience.runtime.health import Health
from impatience.runtime.metrics import Metrics
from impatience.runtime.search_worker import Worker
from impatience.runtime.storage.database import Database
from impatience.runtime.tasks import Tasks

HEARTBEAT_SECONDS = 0.5
SWEEP_SECONDS = 0.5
POLL_SECONDS = 2
_LAG_SECONDS = 0.25


def store_for(config: Config, database: Database, node: str) -> Store:
    return Store(
        database,
        node,
        room_ttl=config.room_ttl,
        guest_ttl=config.guest_ttl,
        race_ttl=config.race_ttl,
        board_ttl=config.board_ttl,
    )


class Node:
    def __init__(self, config: Config, database: Database) -> None:
        node, metrics = new_id(), Metrics()
        store = store_for(config, database, node)
        self.context = Context(
            node=node,
            config=config,
            store=store,
            clock=database.clock,
            health=Health(store.nodes),
            metrics=metrics,
            tasks=Tasks(),
            pool=DealPool(store.deals, config.pool_size, metrics),
            thinker=Worker(niceness=5),
            run_limits=RunLimits(config.max_run_actions, config.max_run_moves),
        )
        self.rooms = Rooms(self.context)
        self.coach = Coach(self.context)

    async def start(self) -> None:
        context, rooms = self.context, self.rooms
        await context.health.check()
        context.tasks.repeat(context.health.check, HEARTBEAT_SECONDS)
        context.tasks.repeat(context.store.database.follow_primary, HEARTBEAT_SECONDS)
        context.tasks.repeat(
            lambda: context.store.nodes.listen(rooms.on_subscribed, rooms.on_published), 0.25
        )
        context.tasks.repeat(rooms.sweep, SWEEP_SECONDS)
        context.tasks.repeat(rooms.poll, POLL_SECONDS)
        context.tasks.repeat(context.pool.fill, 0.02)
        if context.config.pool_size:
            context.tasks.repeat(lambda: prepare_days(context), PREPARE_SECONDS)
        context.tasks.repeat(self._update_metrics, 0)

    async def stop(self) -> None:
        context = self.context
        await context.tasks.close()
        self.rooms.close()
        for part in (self.coach, context.pool, context.thinker):
            part.close()
        with contextlib.suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await context.store.nodes.retire()

    async def _update_metrics(self) -> None:
        due = time.monotonic() + _LAG_SECONDS
        await asyncio.sleep(_LAG_SECONDS)
        self.context.metrics.loop_lag.observe(max(time.monotonic() - due, 0))
        self.context.metrics.flush()


@contextlib.asynccontextmanager
async def running_node(config: Config, redis_url: str) -> AsyncIterator[Node]:
    """Raises `StartupError` if Redis cannot be used."""
    async with contextlib.aclosing(await Database.open(redis_url, config.key_prefix)) as database:
        node = Node(config, database)
        try:
            await node.start()
            yield node
        finally:
            await node.stop()
