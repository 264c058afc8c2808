"""Servers under test: in this process, where the clock can be moved, or as the real command."""

import asyncio
import contextlib
import json
import os
import re
import signal
import sys
import urllib.error
import urllib.request
from dataclasses import dataclass
from email.message import Message

from impatience.app.process import bind
from impatience.app.server import serving
from impatience.client import connect
from impatience.runtime.config import Config

# Tests prove only the deals that they ask for.
QUIET = {"pool_size": 0}


@dataclass
class Answer:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Reachable:
    """What both kinds of server offer. Clients are closed at the end of the test."""

    def __init__(self):
        self.port = 0
        self._clients = contextlib.AsyncExitStack()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    async def client(self, name=None, token=None, **hello):
        return await self._clients.enter_async_context(connect(self.url, name=name, token=token, **hello))

    async def get(self, path, headers=None, method="GET"):
        def fetch():
            request = urllib.request.Request(self.url + path, headers=headers or {}, method=method)
            try:
                response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
            except urllib.error.HTTPError as error:
                response = error
            with response:
                return Answer(response.status, response.headers, response.read())

        return await asyncio.to_thread(fetch)

    async def aclose(self):
        await self._clients.aclose()
        await self.stop()


class Server(Reachable):
    """A node in the test's own event loop. It can be stopped, and started again on the same port."""

    def __init__(self, redis_url, **settings):
        super().__init__()
        self.redis_url, self.config = redis_url, Config(**QUIET | settings)
        self.node, self._skew, self._running = None, 0, contextlib.AsyncExitStack()

    async def start(self):
        listener = bind("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.node = await self._running.enter_async_context(serving(self.config, self.redis_url, listener))
        self.skip(0)
        return self

    async def stop(self):
        await self._running.aclose()

    def now(self):
        return self.node.runtime.clock.now()

    def skip(self, seconds):
        """Move this node's clock on. Deadlines that this passes fire within a second."""
        self._skew += round(seconds * 1000)
        self.node.runtime.clock.skew = self._skew


class ServerProcess(Reachable):
    """`impatience serve`, with these arguments and `IMPATIENCE_…` settings. Its log is in `log_file`."""

    def __init__(self, log_file, *args, program=(sys.executable, "-m", "impatience"), **settings):
        super().__init__()
        self.program = program
        self.log_file, self.args, self.process, self.said = log_file, [str(arg) for arg in args], None, ""
        self.env = os.environ | {
            f"IMPATIENCE_{name.upper()}": str(value) for name, value in (QUIET | settings).items()
        }

    async def start(self):
        command = [*self.program, "serve", "--port", str(self.port), *self.args]
        with self.log_file.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, env=self.env, stdout=asyncio.subprocess.PIPE, stderr=log
            )
        self.said = (await self.process.stdout.readline()).decode()
        assert "running" in self.said, self.log_file.read_text()
        self.port = int(re.search(r":(\d+)", self.said)[1])
        return self

    async def stop(self, how=signal.SIGTERM):
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
            self.process.send_signal(signal.SIGCONT)
            # Its workers may hold the output pipe for a moment longer, which `wait` would sit out.
            while self.process.returncode is None:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await self.process.communicate()

    async def kill(self):
        await self.stop(signal.SIGKILL)
