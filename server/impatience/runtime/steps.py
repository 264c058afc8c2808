"""Long work that must be done on the event loop, because it reads or builds what lives there."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Generator, Iterable
from typing import TypeVar
from weakref import WeakValueDictionary

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

Steps = Generator[None, None, _Result]
"""Work that yields wherever it may be interrupted, and returns its result."""

STRETCH_SECONDS = 0.0005
REST_SECONDS = 0.001
"""The event loop's finest timer. Asking for less would make it spin."""

_resting: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


async def rest() -> None:
    """Leave the loop idle for a moment. Those who rest go on one at a time, so their steps never add up.

    A move needs several turns of the loop, so merely yielding would put a step before each of them.
    """
    async with _resting.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        await asyncio.sleep(REST_SECONDS)


async def in_steps(steps: Steps[_Result]) -> _Result:
    """Do the work, and rest between stretches of it. The first step is taken at once."""
    began = time.perf_counter()
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result
        if time.perf_counter() - began >= STRETCH_SECONDS:
            await rest()
            began = time.perf_counter()


async def map_in_steps(make: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """For the rows of a long answer. A short one never rests. `items` must not change meanwhile."""

    def steps() -> Steps[list[_Result]]:
        made = []
        for item in items:
            made.append(make(item))
            yield
        return made

    return await in_steps(steps())


def at_once(steps: Steps[_Result]) -> _Result:
    """Do the work with no pause: where it is short, or nothing else is waiting."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result


async def staggered(
    work: Callable[[_Item], Awaitable[_Result]], items: Iterable[_Item], together: int
) -> list[_Result]:
    """Like `gather`, but only so many are under way at once, and there is a rest between such groups."""
    return await in_batches(lambda group: asyncio.gather(*map(work, group)), items, together)


async def in_batches(
    work: Callable[[list[_Item]], Awaitable[list[_Result]]], items: Iterable[_Item], size: int
) -> list[_Result]:
    """All that `work` makes of the items, so many at a time, with a rest in between."""
    remaining, results = list(items), []
    for start in range(0, len(remaining), size):
        if start:
            await rest()
        results += await work(remaining[start : start + size])
    return results
