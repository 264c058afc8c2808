"""With `MIN_REPLICAS`, nobody hears of a write that the replicas do not have."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from impatience.app.checkup.data import check_redis
from impatience.cli import app
from impatience.rooms.store.keys import head_key
from impatience.runtime.config import Config
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.database import Database
from tests.faults import topologies
from tests.faults.chaos import frozen
from tests.faults.setups import Cluster, Sentinels, catch_up, move_slot, reserve_port
from tests.faults.waiting import insist, stored, until_healthy, until_status
from tests.support.races import WIN, eventually, play, race, racer, refused
from tests.support.redis import RedisServer


@pytest.fixture
def pair():
    with contextlib.ExitStack() as stack:

        def start(*options):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="redis-")))
            server = RedisServer(folder, *options).start()
            stack.callback(server.kill)
            return server

        port = str(reserve_port(stack))
        primary = start("--bind", "127.0.0.1", "--port", port, "--repl-diskless-sync-delay", "0")
        replica = start("--replicaof", "127.0.0.1", port)
        catch_up(replica, primary)
        yield primary, replica


async def test_an_action_is_news_to_nobody_until_the_replica_has_it(pair, start_server, caplog):
    primary, replica = pair
    nodes = [await start_server(primary.url, min_replicas=1) for _ in range(2)]
    ada, bo = await race(nodes)
    await ada.move("draw")
    code = ada.room["code"]
    log = head_key(nodes[0].node.runtime.database.keys, code) + ":log"
    assert f"{ada.player} 1 draw" in str(replica.command("XRANGE", log, "-", "+"))

    with frozen(replica.process):
        for _ in range(2):  # The second time, the action is in the primary's log already.
            with refused("unavailable"):
                await ada.move("draw")
        assert str(primary.command("XRANGE", log, "-", "+")).count(f"{ada.player} 2 draw") == 1
        with refused("unavailable"):
            await bo.sync()
        assert [stored(node, code).race.runs[ada.player].seq for node in nodes] == [1, 1]
        await bo.receive("service", available=False)
        assert (await nodes[1].get("/healthz")).status == 503
    (line, *_) = [line for line in caplog.records if line.message == "Redis has too few replicas"]
    assert "0 of the 1" in line.cause
    assert "IMPATIENCE_MIN_REPLICAS" in line.remedy

    await bo.receive("service", available=True)
    assert (await insist(lambda: ada.move("draw")))["seq"] == 2
    await bo.until(lambda room: racer(room, ada)["stock"] == 10)
    for node in nodes:
        await node.aclose()


async def test_news_that_was_held_back_is_published_once_the_replica_has_it(pair, start_server, monkeypatch):
    monkeypatch.setattr("impatience.rooms.registry.POLL_SECONDS", 3600)
    nodes = [await start_server(pair[0].url, min_replicas=1) for _ in range(2)]
    ada, bo = await race(nodes)
    await ada.move("draw")
    await bo.receive("progress", player=ada.player, seq=1)
    for node in nodes:
        await node.aclose()


async def test_every_write_waits_even_one_that_finds_its_work_done_and_no_read_does(pair):
    primary, replica = pair
    async with contextlib.aclosing(await Database.open(primary.url, "test")) as database:
        database.wait_for_replicas(1)
        key = database.keys.name("one")
        assert await database.command("SET", key, "first") is True
        with frozen(replica.process):
            primary.command("SET", key, "second")
            outcomes = await asyncio.gather(
                database.command("SET", key, "third", "NX"),
                database.pipeline(lambda steps: steps.get(key).delete(database.keys.name("none"))),
                database.command("GET", key),
                database.pipeline(lambda steps: steps.strlen(key).exists(key)),
                return_exceptions=True,
            )
        assert [type(outcome) for outcome in outcomes[:2]] == [StoreError, StoreError]
        assert outcomes[2:] == ["second", [6, 1]]


async def test_under_sentinel_one_replica_is_needed_unless_the_host_says_otherwise(start_server):
    with Sentinels() as setup:
        careful, bold = await start_server(setup.url), await start_server(setup.url, min_replicas=0)
        await until_healthy(careful, bold)
        setup.replica.kill()
        await until_status(careful, 503)
        await until_healthy(bold)
        for node in (careful, bold):
            await node.aclose()


async def test_a_write_that_is_sent_on_to_a_dead_shard_fails_with_the_cause(tmp_path, caplog):
    with topologies.Cluster(tmp_path) as cluster:
        async with contextlib.aclosing(await Database.open(cluster.url, "test")) as database:
            database.wait_for_replicas(1)
            key = database.keys.name("one")
            source = cluster.shard_of(key).primary
            target = next(other for other in cluster.primaries if other is not source)
            slot = source.command("CLUSTER", "KEYSLOT", key)
            list(move_slot(slot, source, target, cluster.primaries, list))
            target.kill()
            with pytest.raises(StoreError, match=f"connecting to 127.0.0.1:{target.port}"):
                await database.command("SET", key, "first")
    assert not any(line.exc_info for line in caplog.records)


async def test_health_follows_every_shard(start_server, caplog):
    with Cluster() as cluster:
        server = await start_server(cluster.url)
        ada = await server.client()
        for shard in cluster.shards:
            shard.command("CONFIG", "SET", "maxmemory", 1)
            await ada.receive("service", available=False)
            assert (await server.get("/healthz")).status == 503
            outages = [line.cause for line in caplog.records if line.message == "Redis is unavailable"]
            assert "memory" in outages[-1]
            shard.command("CONFIG", "SET", "maxmemory", 0)
            await ada.receive("service", available=True)
        await server.aclose()
    # The list of nodes is on one shard, whose refusal may come first.
    assert sum(any(f"127.0.0.1:{shard.port}" in cause for cause in outages) for shard in cluster.shards) >= 2
    assert "s3cret" not in str([vars(line) for line in caplog.records])


async def test_the_log_names_a_shard_that_is_silent(start_server, caplog):
    with Cluster() as cluster:
        server = await start_server(cluster.url)
        has_leases = cluster.owner_of(cluster.slot_of(server.node.runtime.database.keys.nodes))
        shard = next(each for each in cluster.shards if each is not has_leases)
        with frozen(shard.process):
            await eventually(lambda: not server.node.runtime.health.available)
        await server.aclose()
    (cause, *_) = [line.cause for line in caplog.records if line.message == "Redis is unavailable"]
    assert f"the shard at 127.0.0.1:{shard.port}: no answer in time" in cause


async def test_a_frozen_redis_is_told_of_before_any_call_gives_up(own_redis, start_server, monkeypatch):
    monkeypatch.setattr("impatience.runtime.storage.connect.TIMEOUT", 3600)
    server = await start_server(own_redis.url)
    ada, _ = await race(server)
    with frozen(own_redis.process):
        moving = asyncio.create_task(play(ada, WIN["moves"][:1]))
        await eventually(lambda: not server.node.runtime.health.available)
        assert (await server.get("/healthz")).status == 503
    await moving
    await until_healthy(server)


async def test_the_doctor_tells_of_replicas_that_are_unused_or_missing(pair):
    unused, used, missing = [
        (await check_redis(Config(redis_url=pair[0].url, min_replicas=count)))[0] for count in range(3)
    ]
    assert ["MIN_REPLICAS" in each.text for each in (unused, used)] == [True, False]
    assert (missing.verdict, "1 of the 2 replicas" in missing.text) == ("FAIL", True)


def test_the_built_in_redis_refuses_to_wait_for_replicas(tmp_path):
    command = ["serve", "--port", "0", "--data-dir", str(tmp_path)]
    result = CliRunner().invoke(app, command, env={"IMPATIENCE_MIN_REPLICAS": "1"})
    assert (result.exit_code, "has no replicas" in result.stderr) == (2, True)
