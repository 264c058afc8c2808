"""The jobs that a node gives to its worker processes."""

import asyncio

from impatience.runtime.search_worker import SearchWorker


class Jobs:
    """Notes the arguments of each call of `job` in a worker, and holds it while `may_run` is clear."""

    def __init__(self, monkeypatch, job):
        self.begun, self.may_run, run = [], asyncio.Event(), SearchWorker.run
        self.may_run.set()

        async def noting(worker, function, *args):
            if function is job:
                self.begun.append(args)
                await self.may_run.wait()
            return await run(worker, function, *args)

        monkeypatch.setattr(SearchWorker, "run", noting)
