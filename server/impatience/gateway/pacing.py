"""Shares the event loop out, so that no flood from one address delays a move, or another address's request.

Nothing here refuses. An address waits for its own traffic, in up to three places:

1. Its bytes are read at a bounded rate, by its `Intake`. That is all that an action or a ping waits for.
2. Its other requests are worked on one at a time. While any other address has a socket, it also rests for
   nine times as long as they took.
3. Past a little of the loop's time, they also wait in a lane where addresses take turns, and which leaves the
   loop idle for as long as it keeps it busy.
"""

import asyncio
import time
import types
from collections.abc import Awaitable, Callable, Generator
from typing import Any
from weakref import WeakValueDictionary

from impatience.gateway.limits import Limits, TokenBucket
from impatience.runtime.steps import REST_SECONDS
from impatience.runtime.turns import Turns

PATIENCE_SECONDS = 0.02
"""A request that takes longer is waiting for something, and its address's next need not."""
_LANE_BURST_SECONDS = 0.002
_LANE_SHARE = 0.5
# What a request costs before any handler sees it.
_SECONDS_PER_REQUEST = 0.0002
_SECONDS_PER_BYTE = 0.0000002
_MOST_CAUSED = 4
"""A request also pays for what else the loop does in its turn, such as telling a room, up to so many times
its own work. On a loaded node the rest is other people's."""


class Intake:
    """Spaces out the reads of many connections, which would otherwise all fall in one turn of the loop."""

    __slots__ = ("__weakref__", "_bytes_per_read", "_reads")

    def __init__(self, burst: int, per_second: int, bytes_per_read: int) -> None:
        self._reads, self._bytes_per_read = TokenBucket(burst, per_second), bytes_per_read

    def book(self, size: int = 0) -> float:
        """The seconds to wait before handling so many bytes. They count as one read at least."""
        return self._reads.book(max(size / self._bytes_per_read, 1))


class Pacer:
    def __init__(self, limits: Limits) -> None:
        self._is_on, self._share, self._own_time = limits.are_on, limits.loop_share, limits.loop_seconds
        self._is_alone = limits.is_alone
        self._lane, self._lane_time = Turns(), TokenBucket(_LANE_BURST_SECONDS, _LANE_SHARE)
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._intakes: WeakValueDictionary[tuple[str, str], Intake] = WeakValueDictionary()

    def socket_intake(self, address: str) -> Intake | None:
        """Enough for four moves a second on each connection that an address can have."""
        return self._intakes.setdefault(("socket", address), Intake(24, 1000, 100)) if self._is_on else None

    def http_intake(self, peer: str) -> Intake | None:
        """Until a request is read, its client cannot be told from the proxy that it came through."""
        return self._intakes.setdefault(("http", peer), Intake(12, 2000, 2000)) if self._is_on else None

    async def run(self, address: str, work: Callable[["Turn"], Awaitable[None]], size: int = 0) -> None:
        """Work on a request of `size` bytes, in its address's turn."""
        turn = Turn(self, address)
        if not self._is_on:
            await work(turn)
            return
        try:
            await turn.take(size)
            await _metered(work(turn), turn.charge)
        finally:
            turn.end()

    async def wait_for_line(self, address: str, cost: float) -> asyncio.Lock:
        """The caller must release it."""
        line = self._lines.setdefault(address, asyncio.Lock())
        await line.acquire()
        try:
            if seconds := self._share.seconds_in_debt(address):
                await asyncio.sleep(max(seconds, REST_SECONDS))
            if self._own_time.is_in_debt(address):
                await self._wait_in_lane(address)
            self.charge(address, cost)
        except BaseException:
            line.release()
            raise
        return line

    def charge(self, address: str, seconds: float) -> None:
        self.charge_share(address, seconds)
        if self._own_time.is_in_debt(address):
            self._lane_time.charge(seconds)
        else:
            self._own_time.charge(address, seconds)

    def charge_share(self, address: str, seconds: float) -> None:
        if not self._is_alone(address):
            self._share.charge(address, seconds)

    async def _wait_in_lane(self, address: str) -> None:
        async with self._lane.take(address):
            while seconds := self._lane_time.seconds_in_debt():  # noqa: ASYNC110  (the debt can grow)
                await asyncio.sleep(max(seconds, REST_SECONDS))


class Turn:
    """A request's hold on its address's line."""

    def __init__(self, pacer: Pacer, address: str) -> None:
        self._pacer, self._address = pacer, address
        self._held: tuple[asyncio.Lock, asyncio.TimerHandle] | None = None
        self._began = self._own = 0.0

    async def take(self, size: int = 0) -> None:
        line = await self._pacer.wait_for_line(self._address, _SECONDS_PER_REQUEST + size * _SECONDS_PER_BYTE)
        self._held = line, asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self.end)
        self._began, self._own = time.thread_time(), 0.0

    async def give_way(self) -> None:
        """Between the parts of a long answer: go to the back of the line."""
        is_paced = self._began
        self.end()
        await asyncio.sleep(0)
        if is_paced:
            await self.take()

    def charge(self, seconds: float) -> None:
        self._own += seconds
        self._pacer.charge(self._address, seconds)

    def end(self) -> None:
        if self._held:
            (line, timer), self._held = self._held, None
            timer.cancel()
            caused = min(time.thread_time() - self._began, _MOST_CAUSED * self._own)
            self._pacer.charge_share(self._address, max(caused - self._own, 0))
            line.release()


@types.coroutine
def _metered(work: Awaitable[None], charge: Callable[[float], None]) -> Generator[Any, None, None]:
    """Await `work`, and charge for the processor time of each of its steps."""
    steps, thrown = work.__await__(), None
    while True:
        began = time.thread_time()
        try:
            awaited = steps.throw(thrown) if thrown else next(steps)
        except StopIteration:
            return
        finally:
            thrown = None
            charge(time.thread_time() - began)
        try:
            yield awaited
        except BaseException as error:  # A cancellation, which is for the work to handle.
            thrown = error
