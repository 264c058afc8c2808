import asyncio
from collections.abc import Awaitable, Callable

from impatience.runtime.errors import StoreError


class Refresher:
    """Shares one read among many callers, giving each a read that began after they asked."""

    __slots__ = ("_begun", "_ended", "_error", "_lock")

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._begun = self._ended = 0
        self._error: str | None = None

    async def refresh(self, read: Callable[[], Awaitable[None]]) -> None:
        stale = self._begun
        async with self._lock:
            if self._ended <= stale:
                self._begun += 1
                try:
                    await read()
                    self._error = None
                except StoreError as error:
                    self._error = str(error)
                self._ended = self._begun
            if self._error is not None:
                raise StoreError(self._error)
