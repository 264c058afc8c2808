"""Documents that are pushed to a client each time that they change, such as a leaderboard."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

from impatience.gateway.limits import tokens_for_answer
from impatience.gateway.session import Gateway, Session
from impatience.gateway.waits import Waits
from impatience.protocol import frames
from impatience.protocol.replies import Reply
from impatience.protocol.requests import Follow
from impatience.runtime.errors import StoreError
from impatience.runtime.turns import Turns

GAP_SECONDS = 0.5
"""The least time between two reads for one follower. Changes within it are sent as one."""
RECHECK_SECONDS = 60
"""A document is read this often even with no word of a change. Nobody announces that a guest has expired."""
_REST_SECONDS = 0.005
"""Followers take turns to read, with this rest after each, so that a crowd of them cannot slow a race."""


class Follows:
    def __init__(self, gateway: Gateway, waits: Waits) -> None:
        self._topics, self._requests, self._waits = gateway.runtime.topics, gateway.limits.requests, waits
        self._turns = Turns()

    async def begin(
        self, session: Session, request: Follow, topics: set[str], read: Callable[[], Awaitable[Reply]]
    ) -> None:
        """Answer with what `read` gives, and send that again whenever one of the topics changes it."""
        self._requests.spend(session.address)
        first = (await read()).model_dump_json().encode()
        self._requests.charge(session.address, tokens_for_answer(len(first)))
        self._waits.begin(session, request, lambda: self._push_changes(session, topics, read, first))
        session.socket.send(frames.frame_json(first, request.id))

    async def _push_changes(
        self, session: Session, topics: set[str], read: Callable[[], Awaitable[Reply]], shown: bytes
    ) -> None:
        with self._topics.watch(topics) as changed:
            changed.set()  # Nothing was watching while the first answer was read.
            while True:
                await asyncio.sleep(GAP_SECONDS)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(RECHECK_SECONDS):
                        await changed.wait()
                async with self._turns.take(session.address):
                    await asyncio.sleep(_REST_SECONDS)
                    changed.clear()
                    try:
                        latest = (await read()).model_dump_json().encode()
                    except StoreError:
                        changed.set()
                        continue
                if latest != shown:
                    shown = latest
                    session.socket.send(frames.frame_json(latest))
