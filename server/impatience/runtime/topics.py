"""Word that something stored has changed, such as a leaderboard, for whoever is showing it.

A topic is a short name. A writer on any node calls `Database.announce` with it, after its write.
"""

import asyncio
import contextlib
from collections.abc import Collection, Iterator

from impatience.runtime.storage.database import Database
from impatience.runtime.subscriber import Subscriber


class Topics:
    def __init__(self, database: Database, subscriber: Subscriber) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}
        subscriber.add(database.keys.topics_channel, self.wake, self._wake_all)

    @contextlib.contextmanager
    def watch(self, topics: Collection[str]) -> Iterator[asyncio.Event]:
        """An event that is set whenever one of these topics may have changed."""
        changed = asyncio.Event()
        for topic in topics:
            self._watchers.setdefault(topic, set()).add(changed)
        try:
            yield changed
        finally:
            for topic in topics:
                self._watchers[topic].discard(changed)
                if not self._watchers[topic]:
                    del self._watchers[topic]

    def wake(self, topic: str) -> None:
        """Tell the watchers on this node alone."""
        for changed in self._watchers.get(topic, ()):
            changed.set()

    def _wake_all(self) -> None:
        for topic in self._watchers:
            self.wake(topic)
