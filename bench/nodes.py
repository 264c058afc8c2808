"""Several real nodes on one Redis, for the benchmarks that need more than one."""

import asyncio
import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from impatience.client import Client
from impatience.runtime.config import Config
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess

_FILLING_SECONDS = 10


@contextlib.asynccontextmanager
async def players_on_two_nodes(count: int) -> AsyncIterator[list[Client]]:
    """Redis syncs to disk before every answer, the pool has its usual size, and rate limits are off."""
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bench-")))
        redis = RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always").start()
        stack.callback(redis.kill)
        pool_size = Config.model_fields["pool_size"].default
        nodes = [
            ServerProcess(folder / f"{name}.log", redis_url=redis.url, rate_limits="off", pool_size=pool_size)
            for name in "ab"
        ]
        for node in nodes:
            stack.push_async_callback(node.aclose)
            await node.start()
        await asyncio.sleep(_FILLING_SECONDS)
        yield [await nodes[number % 2].client() for number in range(count)]
