"""A process for searches, which never run on the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import TypeVar, TypeVarTuple

_Result = TypeVar("_Result")
_Args = TypeVarTuple("_Args")


class SearchWorker:
    """Runs one job at a time, at low priority. The process starts with the first job."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._lifeline: Connection | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        # Jobs wait here, and one that is handed over is never cancelled: in Python 3.11 an executor that
        # holds a cancelled job crashes when its process ends.
        async with self._turn:
            try:
                return await self._attempt(job, *args)
            except BrokenProcessPool:
                return await self._attempt(job, *args)

    def close(self) -> None:
        """Stop the process at once, even in the middle of a job."""
        if self._executor and self._lifeline:
            self._lifeline.close()
            self._executor.shutdown(cancel_futures=True)
        self._executor = self._lifeline = None

    async def _attempt(self, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        if self._executor is None:
            context = multiprocessing.get_context("spawn")
            far_end, self._lifeline = context.Pipe(duplex=False)
            self._executor = ProcessPoolExecutor(1, context, _set_up_process, (far_end, self._niceness))
        try:
            running = asyncio.get_running_loop().run_in_executor(self._executor, job, *args)
            # If the caller has gone, a failure is nobody's concern, and asyncio should not log it.
            running.add_done_callback(lambda done: done.cancelled() or done.exception())
            return await asyncio.shield(running)
        except BrokenProcessPool:
            self.close()
            raise


def _set_up_process(lifeline: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)

    def exit_with_the_node() -> None:
        # The pipe closes however the node ends, `kill -9` included.
        wait([lifeline])
        os._exit(0)

    threading.Thread(target=exit_with_the_node, daemon=True).start()
