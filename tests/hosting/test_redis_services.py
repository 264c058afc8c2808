"""Each kind of Redis service works, or is refused at the start with the remedy."""

import asyncio
import contextlib
import logging
import tempfile
from pathlib import Path

import pytest

from impatience.rooms.store.keys import Place
from impatience.runtime.errors import StartupError, StoreError
from impatience.runtime.storage.database import Database
from tests.faults.setups import SLOTS, reserve_port, wait_for
from tests.hosting.shards import BehindOneName
from tests.support.command import assert_one_line, impatience
from tests.support.races import WIN, eventually, race, refused
from tests.support.redis import RedisServer

RULE = "~impatience:* &impatience:* +@all -@dangerous +info"


@pytest.fixture
def start_redis():
    with contextlib.ExitStack() as stack:

        def start(*options):
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="redis-"))
            redis = RedisServer(Path(folder), *options).start()
            stack.callback(redis.kill)
            return redis

        yield start


@pytest.fixture
def one_server_cluster(start_redis):
    """It holds every slot, and refuses any call that crosses two."""
    with contextlib.ExitStack() as stack:
        port, bus = (str(reserve_port(stack)) for _ in range(2))
        redis = start_redis(
            *("--cluster-enabled", "yes", "--bind", "127.0.0.1", "--port", port, "--cluster-port", bus),
            *("--cluster-announce-ip", "127.0.0.1"),
        )
        redis.command("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)
        wait_for(lambda: redis.command("SET", "ready", 1))
        redis.address = f"127.0.0.1:{port}"
        yield redis


def as_user(redis, rule):
    redis.command("ACL", "SETUSER", "cards", "on", ">s3cret", *rule.split())
    return redis.url.replace("unix://", "unix://cards:s3cret@")


async def run_races(start_server, url, count=1):
    """Across two nodes, to the end, and on into the players' histories. Returns a node's database."""
    nodes = [await start_server(url, key_prefix="impatience") for _ in range(2)]
    races = await asyncio.gather(*(race(nodes) for _ in range(count)))
    for ada, bo in races:
        await ada.move(WIN["moves"][0])
        for client in (ada, bo):
            await client.finish()
        await bo.phase("finished")
        await bo.send("profile")
        assert [line["race"] for line in (await bo.receive("profile"))["recent"]] == [bo.room["race"]]
    node = nodes[0].node
    assert all((await node.room_context.logs.heads([Place(ada.room["code"]) for ada, _ in races])).values())
    await node.room_context.logs.claim_due()
    assert (
        len(await node.stores.players.names([client.player for pair in races for client in pair]))
        == 2 * count
    )
    for server in nodes:
        await server.aclose()
    return node.runtime.database


async def refusal_of(start_server, url):
    with pytest.raises(StartupError) as caught:
        await start_server(url, key_prefix="impatience")
    assert "s3cret" not in str(caught.value)
    return str(caught.value)


def errors(caplog):
    return [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_plain_redis_takes_every_room_in_one_call_and_keeps_nothing_of_the_rehearsal(
    start_server, own_redis
):
    assert not (await run_races(start_server, own_redis.url)).is_sharded
    assert own_redis.command("KEYS", "*rehearsal*") == []


async def test_shards_behind_one_name_work(start_server, one_server_cluster, caplog):
    async with BehindOneName(one_server_cluster) as service:
        database = await run_races(start_server, service.url, count=10)
    assert (database.is_sharded, database.is_cluster) == (True, False)
    assert errors(caplog) == []


async def test_shards_that_refuse_nothing_and_share_no_messages_are_refused(start_server, start_redis):
    async with BehindOneName(start_redis(), start_redis()) as service:
        assert "Use a database with one shard" in await refusal_of(start_server, service.url)


@pytest.mark.parametrize("rule", [RULE, RULE.removesuffix(" +info")])
async def test_a_user_with_no_dangerous_commands_works(start_server, own_redis, caplog, rule):
    await run_races(start_server, as_user(own_redis, rule))
    assert errors(caplog) == []


async def test_a_cluster_is_recognised_without_info(start_server, one_server_cluster):
    as_user(one_server_cluster, RULE.removesuffix(" +info"))
    assert (await run_races(start_server, f"redis://cards:s3cret@{one_server_cluster.address}")).is_cluster


@pytest.mark.parametrize(
    "rule",
    [
        "~* resetchannels +@all",
        "~* &impatience:node:* +@all",
        "~* &impatience:topics +@all",
        "~other:* &* +@all",
        "%R~* &* +@all",
        *(
            f"~* &* +@all -{what}"
            for what in ("subscribe", "@scripting", "@stream", "xgroup", "@hash", "time")
        ),
    ],
)
async def test_a_user_who_lacks_something_is_refused_with_the_rule(start_server, own_redis, rule):
    assert (await refusal_of(start_server, as_user(own_redis, rule))).endswith(RULE)
    assert own_redis.command("KEYS", "*rehearsal*") == []


async def test_the_refusal_is_one_line_and_a_backup_needs_no_channels(own_redis, tmp_path):
    url = as_user(own_redis, "~* resetchannels +@all -@dangerous")
    assert_one_line(await impatience("serve", "--port", 0, IMPATIENCE_REDIS_URL=url), RULE)
    assert (await impatience("backup", tmp_path / "backup", IMPATIENCE_REDIS_URL=url)).returncode == 0


async def test_a_service_without_streams_is_refused(start_server, start_redis):
    redis = start_redis("--rename-command", "XADD", "")
    assert "that has scripts, streams and pub/sub" in await refusal_of(start_server, redis.url)


async def test_a_replica_is_refused(start_server, own_redis):
    own_redis.command("SET", "impatience:{format}", 1)
    with contextlib.ExitStack() as stack:
        own_redis.command("REPLICAOF", "127.0.0.1", reserve_port(stack))
        assert "address of the primary" in await refusal_of(start_server, own_redis.url)


async def test_a_node_starts_on_a_redis_that_is_full(start_server, own_redis):
    await start_server(own_redis.url)
    own_redis.command("CONFIG", "SET", "maxmemory", 1)
    assert not (await start_server(own_redis.url)).node.runtime.database.is_sharded


async def test_an_error_during_play_is_logged_once_without_the_rooms_code(start_server, own_redis, caplog):
    server = await start_server(as_user(own_redis, RULE), key_prefix="impatience")
    ada = await server.client()
    own_redis.command("ACL", "SETUSER", "cards", "-xadd")
    for _ in range(3):
        with refused("unavailable"):
            await ada.create("big-forty", seed="a secret seed")
    (line,) = await eventually(lambda: errors(caplog))
    assert (line.message, "xadd" in line.cause, line.remedy.endswith(RULE)) == (
        "Redis refused a command",
        True,
        True,
    )


async def test_an_errors_words_hold_no_key_and_no_argument(own_redis):
    url, key = as_user(own_redis, "~test:{format} ~test:{b1}:* +@all"), "test:{b1}:room:K7M2QX"
    async with contextlib.aclosing(await Database.open(url, "test")) as database:
        await database.command("SET", key, 1)
        for words, call in {
            "WRONGTYPE": database.pipeline(lambda steps: steps.hset(key, "seed", "K7M2QX")),
            "unknown command": database.command("NOTHING", "K7M2QX"),
            "key": database.command("EVAL", "return redis.call('GET', ARGV[1])", 0, "test:{watch:K7M2QX}"),
        }.items():
            with pytest.raises(StoreError, match=words) as caught:
                await call
            assert "K7M2QX" not in str(caught.value)
