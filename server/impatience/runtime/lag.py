"""How late the event loop runs."""

import asyncio
import logging
import math
import time

from impatience.runtime.metrics import Metrics

log = logging.getLogger(__name__)

STALL_SECONDS = 1
_TICK_SECONDS = 0.25
_LOAD_DECAY = 0.8


class LoopLag:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics, self._total, self._due = metrics, 0.0, math.inf
        self.load = 0.0
        """The share of its time that the event loop has lately worked. It falls slower than it rises."""

    def total(self) -> float:
        """The seconds lost so far, counting a stall that has only just ended."""
        return self._total + max(time.monotonic() - self._due, 0)

    async def tick(self) -> None:
        """Call this again and again."""
        self._due, processor_time = time.monotonic() + _TICK_SECONDS, time.thread_time()
        await asyncio.sleep(_TICK_SECONDS)
        lag = max(time.monotonic() - self._due, 0)
        self._total, self._due = self._total + lag, math.inf
        worked = time.thread_time() - processor_time
        self.load = max(worked / (_TICK_SECONDS + lag), self.load * _LOAD_DECAY)
        self._metrics.loop_lag.observe(lag)
        if lag >= STALL_SECONDS:
            cause = "its own work" if worked > lag / 2 else "it was paused, or the machine is overloaded"
            log.warning("This node stalled", extra={"seconds": round(lag, 1), "cause": cause})
