"""The node under test, in a process of its own, with a probe on its event loop."""

import asyncio
import contextlib
import multiprocessing
import socket
import time
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing.sharedctypes import SynchronizedArray

import psutil

from impatience.app.process import bind, run_node
from impatience.runtime.config import Config

SPAWN = multiprocessing.get_context("spawn")
_PROBE_SECONDS = 0.002


@dataclass(frozen=True)
class Node:
    port: int
    pid: int
    longest: "SynchronizedArray[float]"
    """The longest time between two ticks of the probe: by the clock, and in the loop's own processor time."""

    def take_longest_stall(self) -> tuple[float, float]:
        (clock, processor), self.longest[:] = self.longest[:], [0, 0]
        return clock, processor

    def processor_seconds(self) -> float:
        return sum(psutil.Process(self.pid).cpu_times()[:2])

    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6


@contextlib.contextmanager
def running_node(config: Config, redis_url: str) -> Iterator[Node]:
    longest = SPAWN.Array("d", 2)
    with bind("127.0.0.1", 0) as listener:
        process = SPAWN.Process(target=_serve, args=(config, redis_url, listener, longest))
        process.start()
        try:
            yield Node(listener.getsockname()[1], process.pid, longest)
        finally:
            process.terminate()
            process.join()


def _serve(config: Config, url: str, listener: socket.socket, longest: "SynchronizedArray[float]") -> None:
    def probe(before: tuple[float, float] | None = None) -> None:
        now = time.monotonic(), time.thread_time()
        for index, then in enumerate(before or ()):
            longest[index] = max(longest[index], now[index] - then)
        asyncio.get_running_loop().call_later(_PROBE_SECONDS, probe, now)

    run_node(config, url, listener, probe)
