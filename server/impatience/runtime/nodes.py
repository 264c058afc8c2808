"""Which nodes are alive, and the channel on which each hears of the others' events."""

import asyncio
import time
from collections.abc import Callable

from pydantic_core import from_json

from impatience.rooms.store.codec import decode_event
from impatience.rooms.store.cursor import Entry
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.connect import FAILURES, TIMEOUT, cause_of
from impatience.runtime.storage.database import Database, Script

_HEARTBEAT = Script.load("heartbeat")

LEASE_MS = 10_000
"""A node that has been silent for this long is taken for dead."""


class NodeRegistry:
    def __init__(self, database: Database, node: str) -> None:
        self._database, self._node = database, node
        self._channel = database.keys.channel(node)

    async def heartbeat(self) -> set[str]:
        """Renew this node's lease and set its clock. Returns the nodes that are alive."""
        database, asked_at = self._database, time.monotonic()
        now, alive = await database.script(
            _HEARTBEAT, [database.keys.nodes], self._node, LEASE_MS, self._channel
        )
        database.clock.set(now, asked_at)
        return set(alive)

    async def retire(self) -> None:
        await self._database.command("ZREM", self._database.keys.nodes, self._node)

    async def listen(self, on_subscribed: Callable[[], None], on_entry: Callable[[str, Entry], None]) -> None:
        """Pass on the events that other nodes store in this node's rooms, until the link fails.

        Our own heartbeats come this way too. So silence shows a link that is broken, or that leads to a
        server which answers pings but no longer hears of any write.
        """
        loop = asyncio.get_running_loop()
        try:
            async with (
                self._database.subscriber() as redis,
                redis.pubsub() as channel,
                asyncio.timeout(TIMEOUT) as silence,
            ):
                await channel.subscribe(self._channel)
                async for message in channel.listen():
                    if message["type"] == "subscribe":
                        on_subscribed()
                    elif message["data"]:
                        for code, previous, event_id, line in from_json(message["data"]):
                            on_entry(code, Entry.of(previous, event_id, decode_event(line)))
                    elif not silence.expired():
                        silence.reschedule(loop.time() + TIMEOUT)
        except FAILURES as error:
            raise StoreError(cause_of(error)) from error
