"""The process that searches run in."""

import asyncio
import os
import signal
import threading
import time

from impatience.runtime.search_worker import SearchWorker


async def test_a_process_that_dies_after_jobs_were_called_off_is_replaced_quietly(monkeypatch):
    crashes = []
    monkeypatch.setattr(threading, "excepthook", crashes.append)
    worker = SearchWorker(niceness=0)
    try:
        first = await worker.run(os.getpid)
        jobs = [asyncio.create_task(worker.run(time.sleep, 600)) for _ in range(6)]
        await asyncio.sleep(0.1)
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)
        os.kill(first, signal.SIGKILL)
        await asyncio.sleep(0.1)
        assert await asyncio.wait_for(worker.run(os.getpid), 30) != first
    finally:
        worker.close()
    assert crashes == []
