import asyncio
import contextlib
import gc
import logging
import os
import secrets
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import missing
from tests.support.daily import begin_day
from tests.support.races import eventually
from tests.support.redis import RedisServer, free_port
from tests.support.released import RELEASES, NoHistoryError, export
from tests.support.servers import Server, ServerProcess

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The settings of whoever runs the tests must not reach the servers under test.
for name in [name for name in os.environ if name.startswith("IMPATIENCE_") and name != "IMPATIENCE_CHROMIUM"]:
    del os.environ[name]


def pytest_collection_finish():
    # What is loaded by now stays for good, so the garbage collector need not go through it again and again.
    gc.freeze()


@contextlib.contextmanager
def _redis(*options):
    # Not under `tmp_path`, which can be too long for a socket's name.
    with tempfile.TemporaryDirectory(prefix="redis-") as folder:
        redis = RedisServer(Path(folder), *options).start()
        try:
            yield redis
        finally:
            redis.kill()


@pytest.fixture(scope="session")
def shared_redis():
    with _redis() as redis:
        yield redis


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    try:
        return export(request.param, tmp_path_factory.mktemp("release"))
    except NoHistoryError as error:
        missing(str(error))


@pytest.fixture
def own_redis():
    """A persistent Redis that this test may kill or reconfigure."""
    with _redis("--appendonly", "yes", "--appendfsync", "always") as redis:
        yield redis


@pytest.fixture
async def cluster_url():
    """A cluster of one shard, which refuses whatever crosses hash tags as a larger one does."""
    port = free_port()
    options = f"--port {port} --cluster-port {free_port()} --bind 127.0.0.1 --cluster-announce-ip 127.0.0.1"
    with _redis("--cluster-enabled", "yes", *options.split()) as redis:
        redis.command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        await eventually(lambda: "cluster_state:ok" in redis.command("CLUSTER", "INFO"))
        yield f"redis://127.0.0.1:{port}"


@pytest.fixture
def key_prefix():
    """Keeps this test's keys apart from the others' in the shared Redis."""
    return f"test-{secrets.token_hex(4)}"


@pytest.fixture
async def start_server(shared_redis, key_prefix, caplog):
    """`await start_server(**settings)` runs one more node in this process, on the same data."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(redis_url=shared_redis.url, **settings):
            server = Server(redis_url, **{"key_prefix": key_prefix} | settings)
            stack.push_async_callback(server.aclose)
            return await server.start()

        yield start
    crashes = [
        record for record in caplog.get_records("call") if record.levelno >= logging.ERROR and record.exc_info
    ]
    assert not crashes, "\n".join(map(logging.Formatter().format, crashes))


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
async def daily_server(start_server):
    """A node at noon on `MONDAY`, whose deal is chosen."""
    server = await start_server()
    await begin_day(server)
    return server


@pytest.fixture
def no_search(monkeypatch):
    """The pool holds only what the test puts there."""

    async def rest(pool):
        await asyncio.Event().wait()

    monkeypatch.setattr("impatience.deals.pool.DealPool.fill", rest)


@pytest.fixture
async def start_process(tmp_path):
    """`await start_process(*arguments, **settings)` runs the real `impatience serve`."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(*args, **settings):
            server = ServerProcess(tmp_path / f"server-{secrets.token_hex(2)}.log", *args, **settings)
            stack.push_async_callback(server.aclose)
            return await server.start()

        yield start
