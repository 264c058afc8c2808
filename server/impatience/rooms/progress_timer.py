"""When a racer's progress goes to the others: at once while the node has time, else merged."""

import asyncio
import time
from collections.abc import Callable

from impatience.runtime.lag import LoopLag

BUSY_LOAD = 0.2
"""A node is busy once it uses this share of a core. A write to a socket costs more than checking a move."""
GAP_SECONDS = 0.02
"""The least time between two sendings in one room, so that a flood of moves is merged on any node."""
MERGE_SECONDS = 0.15
"""The protocol promises 250 ms, which leaves room for a busy event loop."""
_TICK_SECONDS = 0.01


class ProgressTimer:
    def __init__(self, lag: LoopLag) -> None:
        self._lag = lag
        self._ticks: dict[int, list[Callable[[], None]]] = {}
        """Rooms that are due at about the same time share a timer, and one waking of the node."""

    def call(self, send: Callable[[], None], sent_at: float) -> None:
        """`sent_at` is the monotonic time of the room's last sending."""
        now = time.monotonic()
        due = now + MERGE_SECONDS if self._lag.load >= BUSY_LOAD else sent_at + GAP_SECONDS
        if due <= now:
            asyncio.get_running_loop().call_soon(send)  # After the acks of this batch.
        elif (tick := int(due / _TICK_SECONDS) + 1) in self._ticks:
            self._ticks[tick].append(send)
        else:
            self._ticks[tick] = [send]
            asyncio.get_running_loop().call_later(tick * _TICK_SECONDS - now, self._send_all, tick)

    def _send_all(self, tick: int) -> None:
        loop = asyncio.get_running_loop()
        for send in self._ticks.pop(tick):
            loop.call_soon(send)  # One that fails must not take the others with it.
