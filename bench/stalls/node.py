"""A node in a process of its own, with a probe on its event loop."""

import asyncio
import contextlib
import gc
import multiprocessing
import signal
import socket
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing.sharedctypes import Synchronized, SynchronizedArray
from types import FrameType
from typing import NamedTuple

from bench.server.errors import BenchError
from bench.server.wire import HOST
from impatience.app.process import bind, run_node
from impatience.runtime.config import Config

SPAWN = multiprocessing.get_context("spawn")
LONGEST_HOLD_MS = 10
_TICK_SECONDS = 0.001
_STARTUP_SECONDS = 60


class Holds(NamedTuple):
    """In milliseconds. The first two are the longest time between two ticks of the probe."""

    processor: float
    """In the loop thread's own processor time, which a busy machine does not add to."""
    clock: float
    collection: float
    """The longest garbage collection, which is part of the others."""


@dataclass(frozen=True)
class Node:
    port: int
    longest: "SynchronizedArray[float]"
    worked: "Synchronized[float]"
    """The loop thread's processor time so far."""

    async def load_over(self, seconds: float) -> float:
        """The share of the coming seconds for which the event loop works."""
        before = self.worked.value
        await asyncio.sleep(seconds)
        return (self.worked.value - before) / seconds

    def take_holds(self) -> Holds:
        seconds, self.longest[:] = self.longest[:], [0, 0, 0]
        return Holds(*(1000 * each for each in seconds))


@contextlib.contextmanager
def running_node(config: Config, redis_url: str, *, explain: bool = False) -> Iterator[Node]:
    ready = SPAWN.Event()
    with bind(HOST, 0) as listener:
        node = Node(listener.getsockname()[1], SPAWN.Array("d", 3), SPAWN.Value("d"))
        process = SPAWN.Process(
            target=_serve, args=(config, redis_url, listener, _Probe(node, ready, explain))
        )
        process.start()
        try:
            if not ready.wait(_STARTUP_SECONDS):
                raise BenchError("the node did not start.")
            yield node
        finally:
            process.terminate()
            process.join()


def _serve(config: Config, url: str, listener: socket.socket, probe: "_Probe") -> None:
    try:
        run_node(config, url, listener, probe.start)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


class _Probe:
    def __init__(self, node: Node, ready: "multiprocessing.synchronize.Event", explain: bool) -> None:
        self._node, self._ready, self._explains = node, ready, explain
        self._ticked = 0.0, 0.0
        self._collection_began = 0.0
        self._places: Counter[str] = Counter()

    def start(self) -> None:
        self._ticked = time.thread_time(), time.monotonic()
        self._tick()
        gc.callbacks.append(self._on_collection)
        if self._explains:
            signal.signal(signal.SIGALRM, self._note_place)
            signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
        self._ready.set()

    def _tick(self) -> None:
        now = time.thread_time(), time.monotonic()
        processor, clock = (after - before for after, before in zip(now, self._ticked, strict=True))
        self._note(0, processor)
        self._note(1, clock)
        found, self._places = self._places, Counter()
        if found and 1000 * processor > LONGEST_HOLD_MS:
            places = "".join(f"\n    {count} × {place}" for place, count in found.most_common(3))
            print(f"  Held for {1000 * processor:.0f} ms, and found in:{places}", flush=True)
        self._ticked = now
        self._node.worked.value = now[0]
        asyncio.get_running_loop().call_later(_TICK_SECONDS, self._tick)

    def _on_collection(self, phase: str, _: object) -> None:
        if phase == "start":
            self._collection_began = time.thread_time()
        else:
            self._note(2, time.thread_time() - self._collection_began)

    def _note(self, figure: int, seconds: float) -> None:
        values = self._node.longest.get_obj()  # Without the lock, since a collection can begin anywhere.
        values[figure] = max(values[figure], seconds)

    def _note_place(self, _: int, frame: FrameType | None) -> None:
        if time.thread_time() - self._ticked[0] > 2 * _TICK_SECONDS:
            stack = [each.f_code for each, _ in traceback.walk_stack(frame)]
            ours = [code for code in stack if "/impatience/" in code.co_filename]
            self._places[" < ".join(code.co_qualname for code in (ours[:-1] or stack)[:3])] += 1
