"""Shares the event loop out, so that no flood of requests delays a move, or another address's request.

Each address has a little of the loop's time to itself. Past that it is not refused: its requests wait in a
lane where addresses take turns, and which leaves the loop idle for as long as it keeps it busy. Actions do
not come this way.
"""

import asyncio
import time
import types
from collections.abc import Awaitable, Generator
from typing import Any

from impatience.gateway.limits import Limits, TokenBucket
from impatience.runtime.turns import Turns

_LANE_BURST_SECONDS = 0.002
_LANE_SHARE = 0.5
_SHORTEST_SLEEP = 0.001
"""The event loop's finest timer. Asking for less would make it spin."""
# What a request costs before any handler sees it. This is charged first, so a burst cannot all begin at once.
_SECONDS_PER_REQUEST = 0.0002
_SECONDS_PER_BYTE = 0.0000002


class Pacer:
    def __init__(self, limits: Limits) -> None:
        self._own_time = limits.loop_seconds
        self._lane, self._lane_time = Turns(), TokenBucket(_LANE_BURST_SECONDS, _LANE_SHARE)

    async def wait_for_turn(self, address: str, size: int = 0) -> None:
        """Call this before working on a request of `size` bytes."""
        cost = _SECONDS_PER_REQUEST + size * _SECONDS_PER_BYTE
        if not self._own_time.is_in_debt(address):
            self._own_time.charge(address, cost)
            return
        async with self._lane.take(address):
            while seconds := self._lane_time.seconds_in_debt():  # noqa: ASYNC110  (the debt can grow)
                await asyncio.sleep(max(seconds, _SHORTEST_SLEEP))
            self._lane_time.charge(cost)

    @types.coroutine
    def metered(self, address: str, work: Awaitable[None]) -> Generator[Any, None, None]:
        """Await `work`, and charge the address for the processor time of each of its steps."""
        steps, thrown = work.__await__(), None
        while True:
            began = time.thread_time()
            try:
                awaited = steps.throw(thrown) if thrown else next(steps)
            except StopIteration:
                return
            finally:
                thrown = None
                self._charge(address, time.thread_time() - began)
            try:
                yield awaited
            except BaseException as error:  # A cancellation, which is for the work to handle.
                thrown = error

    def _charge(self, address: str, seconds: float) -> None:
        if self._own_time.is_in_debt(address):
            self._lane_time.charge(seconds)
        else:
            self._own_time.charge(address, seconds)
