"""The host is warned before Redis is full."""

import contextlib
import logging

import pytest

from impatience.app.checkup.data import check_redis
from impatience.runtime import capacity_watch
from impatience.runtime.config import Config
from impatience.runtime.storage import capacity
from impatience.runtime.storage.database import Database
from tests.support.races import eventually

GB = 10**9


def warnings(caplog):
    return [record for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.mark.parametrize(
    ("used", "maxmemory", "container", "limit", "is_low"),
    [
        (5, 0, 0, 10, False),
        (7, 0, 0, 10, True),
        (3, 0, 4, 4, True),
        (7, 9, 0, 9, False),
        (8, 9, 0, 9, True),
        (7, 50, 0, 10, True),
    ],
)
def test_memory_is_held_against_the_nearer_limit(used, maxmemory, container, limit, is_low):
    info = {"used_memory": used * GB, "maxmemory": maxmemory * GB, "total_system_memory": 10 * GB}
    reading = capacity.memory_reading(info, "", container * GB)
    assert (reading.limit, reading.is_low) == (limit * GB, is_low)


async def test_the_log_the_metrics_and_the_doctor_warn_while_play_goes_on(
    start_server, own_redis, key_prefix, caplog, monkeypatch
):
    monkeypatch.setattr("impatience.app.node.CHECK_SECONDS", 0.01)
    server = await start_server(own_redis.url)

    async def is_low(value):
        return f'storage_low{{resource="memory"}} {value}' in (await server.get("/metrics")).body.decode()

    await eventually(lambda: is_low(0))
    assert not warnings(caplog)
    own_redis.command("CONFIG", "SET", "maxmemory", 40_000_000)
    own_redis.command("SETRANGE", "ballast", 32_000_000, "x")
    await eventually(lambda: is_low(1))
    assert await (await server.client()).create("big-forty", seed="still open")

    findings = await check_redis(Config(redis_url=own_redis.url, key_prefix=key_prefix))
    (line,) = warnings(caplog)
    assert ("of the 40 MB of its maxmemory" in line.cause, "Raise its maxmemory" in line.remedy) == (
        True,
        True,
    )
    assert [(each.verdict, line.remedy in each.text) for each in findings[1:]] == [("warn", True)]


async def test_it_is_quiet_where_info_is_forbidden(start_server, own_redis, caplog):
    own_redis.command("ACL", "SETUSER", "default", "-info")
    server = await start_server(own_redis.url)
    runtime, config = server.node.runtime, Config(redis_url=own_redis.url)
    await capacity_watch.CapacityWatch(config, runtime.database, runtime.metrics).check()
    assert not warnings(caplog)
    assert 'resource="memory"' not in (await server.get("/metrics")).body.decode()
    assert [finding.subject for finding in await check_redis(config)] == ["Redis"]


async def test_a_shard_is_named(cluster_url):
    async with contextlib.aclosing(await Database.open(cluster_url, "test")) as database:
        (reading,) = await capacity.read_capacity(database, None)
    assert str(reading).startswith(f"the shard {cluster_url.removeprefix('redis://')} uses")


async def test_the_disk_must_have_room_for_redis_to_rewrite_its_file(own_redis):
    async with contextlib.aclosing(await Database.open(own_redis.url, "test")) as database:
        *_, before = await capacity.read_capacity(database, own_redis.folder)
        with (own_redis.folder / "appendonlydir" / "sparse").open("wb") as file:
            file.truncate(before.limit * 2 // 3)
        *_, after = await capacity.read_capacity(database, own_redis.folder)
    assert (before.resource, before.is_low, after.is_low) == ("disk", False, True)
