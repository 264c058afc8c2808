"""Whether Redis is taking writes, on every shard, and which nodes are alive."""

import asyncio
import logging
import time
from collections.abc import Callable

from impatience.runtime.errors import StoreError
from impatience.runtime.lag import STALL_SECONDS, LoopLag
from impatience.runtime.nodes import NodeRegistry
from impatience.runtime.single_flight import SingleFlight
from impatience.runtime.storage.probes import ShardProbes
from impatience.runtime.tasks import Tasks

log = logging.getLogger(__name__)

OVERDUE_SECONDS = 1.25
"""Players are told of a Redis that has been silent for this long, though calls wait longer for it."""
_GRACE_SECONDS = 2
"""An outage lets every lease run out. This is how long the others get to renew theirs afterwards."""


class Health:
    def __init__(self, registry: NodeRegistry, shards: ShardProbes, lag: LoopLag, tasks: Tasks) -> None:
        self._registry, self._shards, self._lag, self._tasks = registry, shards, lag, tasks
        self._heartbeat = SingleFlight()
        self.available = True
        self._grace_ends = 0.0
        self.alive: set[str] = set()
        self.listeners: list[Callable[[bool], None]] = []

    async def beat(self) -> None:
        """Call this often."""
        await self._heartbeat.run(self._beat_and_watch)

    async def check(self) -> bool:
        """Whether Redis is available now. It does not wait for a heartbeat that is overdue."""
        beating = self._tasks.spawn(self.beat())
        while True:
            await asyncio.wait([beating], timeout=OVERDUE_SECONDS / 2)
            if beating.done() or not self.available:
                return self.available

    async def dead_among(self, nodes: set[str]) -> set[str]:
        # A node that we have not heard of may only just have started.
        if nodes <= self.alive or not await self.check() or time.monotonic() < self._grace_ends:
            return set()
        return nodes - self.alive

    async def _beat_and_watch(self) -> None:
        watching = self._tasks.spawn(self._tell_when_overdue())
        try:
            await self._reach_every_shard()
        except StoreError as error:
            self._set(False, str(error))
        else:
            self._set(True)
        finally:
            watching.cancel()

    async def _tell_when_overdue(self) -> None:
        """Time that this node loses does not count against Redis."""
        left = OVERDUE_SECONDS
        while left > 0.01:
            lag_before = self._lag.total()
            await asyncio.sleep(left)
            left = min(self._lag.total() - lag_before, OVERDUE_SECONDS)
        self._set(False, self._shards.describe_silence())

    async def _reach_every_shard(self) -> None:
        while True:
            lag_before = self._lag.total()
            outcomes = await asyncio.gather(self._renew_lease(), self._shards.check(), return_exceptions=True)
            if not (failure := outcomes[1] or outcomes[0]):
                return
            # A call runs out of time if this node was not listening, however well Redis is.
            if not isinstance(failure, StoreError) or self._lag.total() - lag_before < STALL_SECONDS:
                raise failure

    async def _renew_lease(self) -> None:
        self.alive = await self._registry.heartbeat()

    def _set(self, available: bool, cause: str = "") -> None:
        if available == self.available:
            return
        self.available = available
        if available:
            self._grace_ends = time.monotonic() + _GRACE_SECONDS
            log.warning("Redis is back")
        else:
            log.error("Redis is unavailable", extra={"cause": cause})
        for listener in self.listeners:
            listener(available)
