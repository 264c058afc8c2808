"""Work for a client that is too heavy for the event loop, and is no search."""

import contextlib
from collections.abc import AsyncIterator

from impatience.runtime.search_worker import SearchWorker
from impatience.runtime.turns import Turns


class Chores:
    """A process that addresses use in turn. A thread would not do: this work holds the interpreter's lock."""

    def __init__(self, worker: SearchWorker) -> None:
        self._worker, self._turns = worker, Turns()

    @contextlib.asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[SearchWorker]:
        async with self._turns.take(address):
            yield self._worker
