"""Which bucket a room is in, before and after the data is widened."""

import asyncio
import contextlib
import random
from collections import Counter

import pytest

from impatience.app.checkup.data import check_redis
from impatience.players.model import Player
from impatience.protocol.codes import _ALPHABET, ROOM_CODE_LENGTH
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import MATCH
from impatience.rooms.store.keys import Place, head_key
from impatience.runtime.errors import StartupError, StoreError
from impatience.runtime.storage import buckets, widening
from impatience.runtime.storage.backup import restore_backup, write_backup
from impatience.runtime.storage.capacity import read_capacity
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.keys import Keys
from tests.faults.setups import SLOTS, Cluster
from tests.released.wire import serving
from tests.support.command import assert_one_line, impatience
from tests.support.races import eventually, race

CODE = "K7M2QX"


def even_split(shards):
    """The ranges of slots that `redis-cli --cluster create` gives them."""
    return {(SLOTS * shard // shards, SLOTS * (shard + 1) // shards - 1): shard for shard in range(shards)}


def test_a_codes_places_are_part_of_the_stored_format():
    assert head_key(Keys("site"), CODE) == "site:{b23}:room:K7M2QX"
    assert head_key(Keys("site"), CODE, wide=True) == "site:{5527-w}:room:K7M2QX"


def test_there_is_a_wide_bucket_in_every_four_slots():
    slots = map(buckets.slot_of, buckets.all_buckets(wide=True))
    assert [slot // 4 for slot in slots] == list(range(SLOTS // 4))


@pytest.mark.parametrize(("shards", "narrow", "wide"), [(3, 1.03, 1), (16, 2, 1), (200, 9.375, 1.025)])
def test_the_busiest_shards_share_of_buckets(shards, narrow, wide):
    shares = [widening.unevenness(even_split(shards), wide) for wide in (False, True)]
    assert shares == pytest.approx([narrow, wide], abs=0.005)


def test_codes_fill_200_shards_evenly():
    chance = random.Random(1)
    codes = ("".join(chance.choices(_ALPHABET, k=ROOM_CODE_LENGTH)) for _ in range(200 * 500))
    rooms = Counter(buckets.slot_of(Place(code, wide=True).bucket) * 200 // SLOTS for code in codes)
    assert len(rooms) == 200
    assert 0.8 * 500 < min(rooms.values()) <= max(rooms.values()) < 1.2 * 500


async def test_a_sweep_goes_round_every_bucket_a_few_at_a_time(server):
    database = server.node.runtime.database
    await widening.widen(database)
    sweep, database.is_sharded, steps = buckets.Sweep(database, "work"), True, []
    for _ in range(33):
        steps.append([])
        await sweep.step(lambda pipeline, key: (pipeline.exists(key), steps[-1].append(key)))
    assert {len(step) for step in steps} == {128}
    assert len(set().union(*steps)) == 64 + 4096


def convene(server, code=CODE):
    options = Options.defaults("big-forty", MATCH)
    return server.node.rooms.convene(code, "match", options, [Player("0" * 16, "Ada")])


async def place_of(server, code=CODE):
    return (await server.node.room_context.logs.find(code)).place


async def test_a_code_is_opened_once_by_nodes_on_either_side_of_the_widening(start_server, monkeypatch):
    early, late = await start_server(), await start_server()
    assert await convene(early, "NARROW")
    logs, decided, may_write = early.node.room_context.logs, asyncio.Event(), asyncio.Event()

    async def held_up(*args, begin=logs._begin):
        decided.set()
        await may_write.wait()
        return await begin(*args)

    monkeypatch.setattr(logs, "_begin", held_up)
    overtaken = asyncio.create_task(convene(early))
    await decided.wait()
    await widening.widen(late.node.runtime.database)
    assert await convene(late)
    assert not await convene(late, "NARROW")
    assert await place_of(early) == Place(CODE, wide=True)
    may_write.set()
    assert not await overtaken
    for server in (early, late):
        assert (await place_of(server, "NARROW"), await place_of(server)) == (("NARROW", False), (CODE, True))


async def test_a_node_that_dies_after_fencing_a_code_leaves_it_free(start_server, monkeypatch):
    async def die(*args):
        raise StoreError("cut off")

    dying, other = await start_server(), await start_server()
    await widening.widen(dying.node.runtime.database)
    monkeypatch.setattr(dying.node.room_context.logs, "_begin", die)
    with pytest.raises(StoreError):
        await convene(dying)
    assert await other.node.room_context.logs.find(CODE) is None
    assert await convene(other)
    assert await place_of(dying) == Place(CODE, wide=True)


async def test_a_widening_that_redis_has_lost_is_stored_again(server, shared_redis, key_prefix):
    database, key = server.node.runtime.database, f"{key_prefix}:{{buckets}}"
    await widening.widen(database)
    assert shared_redis.command("DEL", key)
    await widening.WidthWatch(database).check()
    assert shared_redis.command("GET", key) == "4096"


async def test_nothing_is_widened_beside_a_released_node(release, server, shared_redis, key_prefix, tmp_path):
    database = server.node.runtime.database
    async with serving(release, tmp_path / "released.log", redis_url=shared_redis.url, key_prefix=key_prefix):
        with pytest.raises(StartupError, match="Upgrade every node"):
            await widening.widen(database)
    assert not await widening.is_wide(database)


async def test_widening_raises_the_format_which_keeps_the_release_out(server):
    database = server.node.runtime.database
    assert await database.command("GET", database.keys.format) == "1"
    await widening.widen(database)
    assert await database.command("GET", database.keys.format) == "2"


async def test_a_single_redis_is_not_widened(shared_redis, key_prefix):
    done = await impatience("widen", "--redis-url", shared_redis.url, IMPATIENCE_KEY_PREFIX=key_prefix)
    assert_one_line(done, "gains nothing")


async def test_a_cluster_is_widened_during_play_and_moved_to_one_redis(
    start_server, key_prefix, own_redis, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(widening, "_TOO_UNEVEN", 1.01)  # Three shards are all but even.
    monkeypatch.setattr(widening, "CHECK_SECONDS", 0.1)
    monkeypatch.setattr(buckets, "SWEPT_AT_ONCE", 2080)
    with Cluster() as cluster:
        one, two = [await start_server(cluster.url) for _ in range(2)]
        settings = one.config.model_copy(update={"redis_url": cluster.url})
        await eventually(lambda: "impatience widen" in caplog.text)
        assert "impatience widen" in (await check_redis(settings))[0].text
        narrow, _ = await race([one, two])

        done = await impatience("widen", IMPATIENCE_REDIS_URL=cluster.url, IMPATIENCE_KEY_PREFIX=key_prefix)
        assert done.returncode == 0, done.stderr
        assert (await check_redis(settings))[0].verdict == "ok"
        assert len({reading.shard for reading in await read_capacity(one.node.stores.database, None)}) == 3
        wide, _ = await race([one, two])
        for racer, is_wide in ((narrow, False), (wide, True)):
            await racer.move("draw")
            assert (await place_of(two, racer.room["code"])).wide == is_wide
        await asyncio.gather(*(convene(one, f"ROOM{number}") for number in range(12)))
        assert all(shard.command("KEYS", "*-w}:room:ROOM*:log") for shard in cluster.shards)

        with (backup := tmp_path / "backup").open("wb") as file:
            await write_backup(one.node.stores.database, file)

        # Only its sweeps can tell this node of a race whose node has gone, and then that it has finished.
        abandoned, _ = await race(one, time_limit=60)
        await one.stop()
        two.skip(61)
        finished = Keys(key_prefix).name(Place(abandoned.room["code"], wide=True).bucket, "finished")
        await eventually(lambda: cluster.client.exists(finished) and not cluster.client.xlen(finished))
        await two.stop()

    async with contextlib.aclosing(await Database.open(own_redis.url, key_prefix)) as database:
        await restore_backup(database, backup)
    moved = await start_server(own_redis.url)
    for racer in (narrow, wide):
        await racer.reconnect(moved.url)
        assert (await racer.move("draw"))["seq"] == 2
    assert not await convene(moved, "ROOM0")
