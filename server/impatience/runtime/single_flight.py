"""One call to Redis, shared among all who are waiting for it."""

import asyncio
from collections.abc import Awaitable, Callable

from impatience.runtime.errors import StoreError


class SingleFlight:
    """Gives each caller the outcome of a call that began after they asked, with one call at a time."""

    __slots__ = ("__weakref__", "_begun", "_ended", "_error", "_lock")

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._begun = self._ended = 0
        self._error: str | None = None

    async def run(self, call: Callable[[], Awaitable[None]]) -> None:
        stale = self._begun
        async with self._lock:
            if self._ended <= stale:
                self._begun += 1
                try:
                    await call()
                    self._error = None
                except StoreError as error:
                    self._error = str(error)
                self._ended = self._begun
            if self._error is not None:
                raise StoreError(self._error)
