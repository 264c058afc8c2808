import asyncio
import contextlib


class LoopbackServer:
    """Listens on `port` for as long as its block lasts, and gives each connection to a subclass's `serve`."""

    async def __aenter__(self):
        self._tasks = set()
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _accept(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        endings = OSError, asyncio.IncompleteReadError, asyncio.CancelledError
        with contextlib.suppress(*endings), contextlib.closing(writer):
            await self.serve(reader, writer)
