"""Word that something stored has changed, such as a leaderboard, for whoever is showing it.

A topic is a short name. A writer on any node calls `Database.announce` with it, after its write.
"""

import asyncio
import contextlib
from collections.abc import Collection, Iterator
from itertools import islice

from impatience.runtime.steps import REST_SECONDS
from impatience.runtime.storage.database import Database
from impatience.runtime.subscriber import Subscriber

_WOKEN_AT_ONCE = 16


class Topics:
    def __init__(self, database: Database, subscriber: Subscriber) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._to_wake: dict[asyncio.Event, None] = {}
        """In order, so that nobody is put off for ever by changes that keep coming."""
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
        is_waking = bool(self._to_wake)
        self._to_wake |= dict.fromkeys(self._watchers.get(topic, ()))
        if not is_waking:
            self._wake_some()

    def _wake_some(self) -> None:
        for changed in list(islice(self._to_wake, _WOKEN_AT_ONCE)):
            del self._to_wake[changed]
            changed.set()
        if self._to_wake:
            asyncio.get_running_loop().call_later(REST_SECONDS, self._wake_some)

    def _wake_all(self) -> None:
        for topic in self._watchers:
            self.wake(topic)
