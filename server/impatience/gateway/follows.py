"""Documents that are pushed to a client each time that they change, such as a leaderboard."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from impatience.gateway.limits import tokens_for_answer
from impatience.gateway.session import Gateway, Session
from impatience.gateway.waits import Waits
from impatience.protocol import frames
from impatience.protocol.replies import Reply
from impatience.protocol.requests import Follow
from impatience.runtime.errors import StoreError
from impatience.runtime.single_flight import SingleFlight
from impatience.runtime.turns import Turns

GAP_SECONDS = 0.5
"""The least time between two reads for one follower. Changes within it are sent as one."""
RECHECK_SECONDS = 60
"""A document is read this often even with no word of a change. Nobody announces that a guest has expired."""
# Followers take turns, and rest in each, so that a crowd of them cannot slow a race.
_REST_FOR_READ_SECONDS = 0.005
_REST_FOR_REPLY_SECONDS = 0.001

_Document = TypeVar("_Document")


@dataclass(frozen=True, slots=True)
class Feed(Generic[_Document]):
    key: Hashable
    """Followers whose keys are equal share each `read`."""
    topics: set[str]
    """Those that can change the document."""
    read: Callable[[], Awaitable[_Document]]
    reply: Callable[[_Document], Awaitable[Reply]]
    """Makes one follower's message of it, with whatever is for them alone."""


class _SharedRead:
    def __init__(self) -> None:
        self.flight = SingleFlight()
        self.document: Any = None


class Follows:
    def __init__(self, gateway: Gateway, waits: Waits) -> None:
        self._topics, self._requests, self._waits = gateway.runtime.topics, gateway.limits.requests, waits
        self._turns = Turns()
        self._reads: WeakValueDictionary[Hashable, _SharedRead] = WeakValueDictionary()

    async def begin(self, session: Session, request: Follow, feed: Feed[Any]) -> None:
        """Answer with the feed's document, and send it again whenever it has changed."""
        self._requests.spend(session.address)
        first = (await feed.reply(await feed.read())).model_dump_json().encode()
        self._requests.charge(session.address, tokens_for_answer(len(first)))
        self._waits.begin(session, request, lambda: self._push_changes(session, feed, first))
        session.socket.send(frames.frame_json(first, request.id))

    async def _push_changes(self, session: Session, feed: Feed[Any], shown: bytes) -> None:
        shared = self._reads.setdefault(feed.key, _SharedRead())

        async def read() -> None:
            async with self._turns.take(session.address):
                await asyncio.sleep(_REST_FOR_READ_SECONDS)
                shared.document = await feed.read()

        with self._topics.watch(feed.topics) as changed:
            changed.set()  # Nothing was watching while the first answer was read.
            while True:
                await asyncio.sleep(GAP_SECONDS)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(RECHECK_SECONDS):
                        await changed.wait()
                changed.clear()
                try:
                    await shared.flight.run(read)
                    async with self._turns.take(session.address):
                        await asyncio.sleep(_REST_FOR_REPLY_SECONDS)
                        latest = (await feed.reply(shared.document)).model_dump_json().encode()
                except StoreError:
                    changed.set()
                    continue
                if latest != shown:
                    shown = latest
                    session.socket.send(frames.frame_json(latest))
