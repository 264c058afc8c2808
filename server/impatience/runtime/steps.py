"""Long work that must be done on the event loop, because it reads or builds what lives there."""

import asyncio
import time
from collections.abc import Generator
from typing import TypeVar

_Result = TypeVar("_Result")

Steps = Generator[None, None, _Result]
"""Work that yields wherever it may be interrupted, and returns its result."""

STRETCH_SECONDS = 0.001


async def in_steps(steps: Steps[_Result]) -> _Result:
    """Do the work, and let the loop run between stretches of it. The first step is taken at once."""
    began = time.perf_counter()
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result
        if time.perf_counter() - began >= STRETCH_SECONDS:
            await asyncio.sleep(0)
            began = time.perf_counter()


def at_once(steps: Steps[_Result]) -> _Result:
    """Do the work with no pause: where it is short, or nothing else is waiting."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: _Result = end.value
            return result
