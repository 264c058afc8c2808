"""Whether Redis is taking writes, and which nodes are alive."""

import logging
from collections.abc import Callable

from impatience.service.fresh import Refresher
from impatience.store.errors import StoreError
from impatience.store.nodes import NodeRegistry

log = logging.getLogger(__name__)


class Health:
    def __init__(self, registry: NodeRegistry) -> None:
        self._registry = registry
        self._refresher = Refresher()
        self.available = True
        self.alive: set[str] = set()
        self.listeners: list[Callable[[bool], None]] = []

    async def check(self) -> bool:
        try:
            await self._refresher.refresh(self._beat)
        except StoreError as error:
            self._set(False, str(error))
        else:
            self._set(True)
        return self.available

    async def dead_among(self, nodes: set[str]) -> set[str]:
        # A node that we have not heard of may only just have started.
        if nodes <= self.alive or not await self.check():
            return set()
        return nodes - self.alive

    async def _beat(self) -> None:
        self.alive = await self._registry.heartbeat()

    def _set(self, available: bool, cause: str = "") -> None:
        if available == self.available:
            return
        self.available = available
        if available:
            log.warning("Redis is back")
        else:
            log.error("Redis is unavailable", extra={"cause": cause})
        for listener in self.listeners:
            listener(available)
