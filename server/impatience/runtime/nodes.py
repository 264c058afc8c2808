"""Which nodes are alive. Each holds a lease in Redis, and renews it by a heartbeat."""

import time

from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

_HEARTBEAT = Script.beside(__file__, "heartbeat")

LEASE_MS = 10_000
"""A node that has been silent for this long is taken for dead."""


class NodeRegistry:
    def __init__(self, database: Database, node: str) -> None:
        self._database, self._node = database, node

    async def heartbeat(self) -> set[str]:
        """Renew this node's lease and set its clock. Returns the nodes that are alive."""
        database, keys, asked_at = self._database, self._database.keys, time.monotonic()
        now, alive = await database.script(
            _HEARTBEAT, [keys.nodes], self._node, LEASE_MS, keys.node_channel(self._node)
        )
        database.clock.set(now, asked_at)
        return set(alive)

    async def retire(self) -> None:
        await self._database.command("ZREM", self._database.keys.nodes, self._node)
