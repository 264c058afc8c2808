"""Whether Redis is taking writes, and which nodes are alive."""

import logging
import time
from collections.abc import Callable

from impatience.runtime.errors import StoreError
from impatience.runtime.lag import STALL_SECONDS, LoopLag
from impatience.runtime.nodes import NodeRegistry
from impatience.runtime.single_flight import SingleFlight

log = logging.getLogger(__name__)

_GRACE_SECONDS = 2
"""An outage lets every lease run out. This is how long the others get to renew theirs afterwards."""


class Health:
    def __init__(self, registry: NodeRegistry, lag: LoopLag) -> None:
        self._registry, self._lag = registry, lag
        self._heartbeat = SingleFlight()
        self.available = True
        self._grace_ends = 0.0
        self.alive: set[str] = set()
        self.listeners: list[Callable[[bool], None]] = []

    async def check(self) -> bool:
        try:
            await self._heartbeat.run(self._beat)
        except StoreError as error:
            self._set(False, str(error))
        else:
            self._set(True)
        return self.available

    async def dead_among(self, nodes: set[str]) -> set[str]:
        # A node that we have not heard of may only just have started.
        if nodes <= self.alive or not await self.check() or time.monotonic() < self._grace_ends:
            return set()
        return nodes - self.alive

    async def _beat(self) -> None:
        while True:
            lag_before = self._lag.total()
            try:
                self.alive = await self._registry.heartbeat()
            except StoreError:
                # A call runs out of time if this node was not listening, however well Redis is.
                if self._lag.total() - lag_before < STALL_SECONDS:
                    raise
            else:
                return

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
