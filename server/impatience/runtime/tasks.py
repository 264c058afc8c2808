"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from impatience.runtime.errors import StoreError

log = logging.getLogger(__name__)


class Tasks:
    """Unlike in a task group, one that fails is logged and the rest carry on."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        if self._closed:
            task.cancel()
        return task

    def repeat(self, step: Callable[[], Awaitable[object]], pause: float) -> None:
        """Do `step` for ever, with `pause` seconds between the end of one and the start of the next."""

        async def loop() -> None:
            while not self._closed:
                try:
                    await step()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(pause)

        self.spawn(loop())

    async def close(self) -> None:
        self._closed = True
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # `Health` tells of an outage once, and everything in the background is tried again.
    if isinstance(error, StoreError):
        log.debug("Background work was put off", extra={"cause": str(error)})
    else:
        log.error("Background work failed", exc_info=error)
