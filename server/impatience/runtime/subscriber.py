"""A node's one pub/sub connection. Redis may drop what is published, so listeners treat it as a hint."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from impatience.runtime.storage.connect import TIMEOUT
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.failures import FAILURES


@dataclass(frozen=True, slots=True)
class _Listener:
    on_message: Callable[[str], None]
    on_subscribed: Callable[[], None]


class Subscriber:
    def __init__(self, database: Database, node: str) -> None:
        self._database = database
        self.own_channel = database.keys.node_channel(node)
        self._listeners: dict[str, _Listener] = {}

    def add(self, channel: str, on_message: Callable[[str], None], on_subscribed: Callable[[], None]) -> None:
        """Call this before the node starts. `on_subscribed` means that messages may have been missed."""
        self._listeners[channel] = _Listener(on_message, on_subscribed)

    async def listen(self) -> None:
        """Pass messages on until the connection fails.

        Each heartbeat of this node publishes an empty message on its own channel. So silence shows a
        connection that is broken, or that leads to a server which answers pings but hears of no write.
        """
        loop = asyncio.get_running_loop()
        try:
            async with (
                self._database.subscriber() as redis,
                redis.pubsub() as subscription,
                asyncio.timeout(TIMEOUT) as silence,
            ):
                await subscription.subscribe(*self._listeners)
                async for message in subscription.listen():
                    listener = self._listeners[message["channel"]]
                    if message["type"] == "subscribe":
                        listener.on_subscribed()
                    elif message["data"]:
                        listener.on_message(message["data"])
                    elif not silence.expired():
                        silence.reschedule(loop.time() + TIMEOUT)
        except FAILURES as error:
            raise self._database.failure(error) from error
