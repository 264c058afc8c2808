"""The primary changes: under real Sentinels, with passwords and TLS, and behind one address."""

import asyncio
import contextlib
import shutil
import tempfile
from pathlib import Path

import pytest
from redis import Redis

from tests.faults.ledger import races_in, read_logs
from tests.faults.setups import PRIMARY, Sentinels, catch_up, reserve_port
from tests.faults.waiting import insist
from tests.support.races import WIN, eventually, play, race, racer
from tests.support.redis import RedisServer

MOVES = WIN["moves"]


@pytest.fixture
def setup():
    with Sentinels() as setup:
        yield setup


def actions_in(redis, client):
    with Redis.from_url(redis.url, decode_responses=True) as reader:
        log = read_logs(reader)[client.room["code"]]
    return [action for _, action, _ in races_in(log)[-1].runs[client.player].actions]


async def finish_the_race(ada, bo, redis):
    for move in MOVES[ada.seq :]:
        await insist(lambda move=move: ada.move(move))
    await bo.until(lambda room: racer(room, ada)["status"] == "won")
    assert actions_in(redis, ada) == MOVES


async def test_play_goes_on_when_the_primary_and_a_sentinel_die(
    setup, start_server, start_process, key_prefix
):
    process = await start_process(
        redis_url=setup.url, key_prefix=key_prefix, log_level="debug", min_replicas=0
    )
    server = await start_server(setup.url, min_replicas=0)
    ada, bo = await race([process, server])
    await play(ada, MOVES[:10])
    await asyncio.to_thread(catch_up, setup.replica, setup.primary)
    setup.primary.kill()
    setup.sentinels[0].kill()
    await ada.receive("service", available=False)
    setup.hurry()
    await ada.receive("service", available=True)
    await finish_the_race(ada, bo, setup.replica)
    for node in (process, server):
        await node.aclose()
    output = process.said + process.log_file.read_text()
    assert f"127.0.0.1:{setup.replica.port}" in output
    assert not any(word in output for word in ("s3cret", "w4tch", "traceback"))


async def test_nodes_leave_a_replaced_primary_that_still_takes_writes(patient, setup, start_server, caplog):
    nodes = [await start_server(setup.url, min_replicas=0) for _ in range(2)]
    ada, bo = await race(nodes)
    await play(ada, MOVES[:10])
    await asyncio.to_thread(catch_up, setup.replica, setup.primary)
    # From now on the Sentinels cannot demote it, as if it were cut off from them but not from the nodes.
    setup.primary.command("ACL", "SETUSER", "default", "-replicaof", "-slaveof")
    setup.sentinels[2].command("SENTINEL", "FAILOVER", PRIMARY)
    await eventually(lambda: caplog.text.count("Redis has a new primary") >= len(nodes))
    await finish_the_race(ada, bo, setup.replica)
    assert setup.primary.command("INFO", "replication")["role"] == "master"
    assert actions_in(setup.primary, ada) == MOVES[:10]
    for node in nodes:
        await node.aclose()


async def test_nodes_leave_a_demoted_primary_whose_connections_stay_open(own_redis, proxy, start_server):
    nodes = [await start_server(proxy.url), await start_server(proxy.url)]
    ada, bo = await race(nodes)
    await play(ada, MOVES[:10])
    with tempfile.TemporaryDirectory(prefix="redis-") as folder, contextlib.ExitStack() as stack:
        shutil.copytree(own_redis.folder / "appendonlydir", Path(folder, "appendonlydir"))
        successor = RedisServer(Path(folder), *own_redis.options).start()
        stack.callback(successor.kill)
        proxy.redirect(successor)
        # It follows a port that we hold and that nothing listens on, so it has stale data and no news.
        own_redis.command("REPLICAOF", "127.0.0.1", reserve_port(stack))
        await finish_the_race(ada, bo, successor)
        await eventually(lambda: len(successor.command("PUBSUB", "CHANNELS", "*:node:*")) == len(nodes))
