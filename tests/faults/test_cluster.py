"""A real Redis Cluster, with a password and TLS."""

import asyncio
import contextlib

import pytest

from impatience.rooms.store.keys import head_key
from impatience.runtime.storage.backup import restore_backup, write_backup
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.keys import Keys
from impatience.solver.levels import GRADES
from tests.faults.chaos import frozen
from tests.faults.checker import check
from tests.faults.field import NODE_SETTINGS, ROOMS, Field
from tests.faults.ledger import read_logs
from tests.faults.setups import Cluster, catch_up
from tests.faults.waiting import insist
from tests.support.races import WIN, eventually, play, race, racer

KEYS = Keys(NODE_SETTINGS["key_prefix"])


@pytest.fixture
def cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
async def nodes(cluster, start_server):
    nodes = [await start_server(cluster.url, **NODE_SETTINGS) for _ in range(2)]
    yield nodes
    for node in nodes:
        await node.aclose()


async def test_every_feature_works_across_shards_and_nodes(patient, cluster, nodes):
    one, two = nodes
    ada, bo, cy = await one.client("Ada"), await two.client("Bo"), await two.client("Cy")
    for _ in range(48):
        await ada.create("big-forty", grade="any")
    assert all(shard.command("KEYS", "*:room:*:log") for shard in cluster.shards)

    for grade in GRADES:
        await one.node.stores.deals.add(f"big-forty:{grade}", [WIN["seed"]] * 10, 10)
    room = await ada.create("big-forty", listed=True, countdown=0)
    assert room["deal"] == "proved"
    await bo.join(room["code"])
    await cy.watch(room["watch_code"])

    async def listed():
        return [line["code"] for line in (await two.get("/api/rooms")).json["rooms"]]

    assert await eventually(listed) == [room["code"]]
    await ada.start()
    await bo.phase("running")
    await play(ada, WIN["moves"])
    await bo.receive("progress", player=ada.player, status="won")
    await bo.finish()
    await cy.phase("finished")
    record = (await two.get(f"/api/races/{room['race']}")).json
    assert [(line["name"], line["place"]) for line in record["players"]] == [("Ada", 1), ("Bo", 2)]
    assert (await bo.rematch())["round"] == 2

    await ada.send("create_league", name="Friends")
    league = (await ada.receive("league"))["code"]
    await bo.send("join_league", code=league)
    await bo.receive("league")
    for client, count in ((ada, 5), (bo, 0), (cy, None)):
        await client.daily("big-forty")
        await play(client, WIN["moves"][:count])
        await client.finish()
        await client.phase("finished")

    async def names(path):
        return [entry["name"] for entry in (await one.get(path)).json["entries"]]

    assert await names("/api/daily/big-forty") == ["Cy", "Ada", "Bo"]
    assert await names(f"/api/leagues/{league}/big-forty") == ["Ada", "Bo"]
    await ada.send("profile")
    profile = await ada.receive("profile")
    assert (len(profile["recent"]), len(profile["leagues"])) == (2, 1)
    await ada.send("forget")
    await ada.receive("forgotten")
    assert await names(f"/api/daily/big-forty/{bo.room['daily'][:7]}") == ["Cy", "Bo"]

    await cy.create("big-forty", grade="any", countdown=0, time_limit=60)
    abandoned = (await cy.start())["race"]
    await two.aclose()
    one.skip(61)

    async def is_recorded():
        return (await one.get(f"/api/races/{abandoned}")).status == 200

    await eventually(is_recorded)


def redirections(shard):
    """How many commands a shard has turned away because their slot was on the move."""
    errors = shard.command("INFO", "errorstats")
    return sum(errors.get(f"errorstat_{kind}", {"count": 0})["count"] for kind in ("ASK", "TRYAGAIN"))


@pytest.mark.parametrize("order", [max, min], ids=["log first", "head first"])
async def test_nothing_is_lost_while_a_rooms_head_and_log_are_on_two_shards(patient, cluster, nodes, order):
    # With one room, every action that is acknowledged is in the slot that moves.
    async with Field(nodes, cluster.client, seed=1, rooms=ROOMS[:1], dailies=0) as field:
        await field.play(50)
        (code,) = read_logs(cluster.client)
        head = head_key(KEYS, code)
        slot = cluster.slot_of(head)
        source, were_parted = cluster.owner_of(slot), False
        for _ in cluster.migrate(slot, order):
            if len({head, f"{head}:log"} & set(source.command("KEYS", "*"))) == 1:
                before, were_parted = redirections(source), True
                await eventually(lambda before=before: redirections(source) >= before + 5)
        assert were_parted
        assert slot in cluster.slots_in_use(cluster.spare) - cluster.slots_in_use(source)
        await field.play(100)
        assert check(await field.finish()) == []


async def test_nothing_is_lost_while_every_key_moves_and_its_shard_restarts(patient, cluster, nodes):
    async with Field(nodes, cluster.client, seed=1, rooms=[*ROOMS[:2], ROOMS[-1]], dailies=1) as field:
        await field.play(100)
        slots = set().union(*map(cluster.slots_in_use, cluster.shards))
        for slot in slots:
            for _ in cluster.migrate(slot, max):
                await asyncio.sleep(0.02)
            await field.play(5)
        assert not slots & set().union(*map(cluster.slots_in_use, cluster.shards))
        assert sum(map(redirections, cluster.shards)) > 0
        cluster.spare.kill()
        await asyncio.to_thread(cluster.spare.start)
        await field.play(100)
        assert check(await field.finish()) == []


async def test_a_replica_takes_over_from_a_shard_that_has_gone_silent(cluster, nodes):
    ada, bo = await race(nodes)
    shard = cluster.owner_of(cluster.slot_of(head_key(KEYS, ada.room["code"])))
    replica = await asyncio.to_thread(cluster.add_replica, shard)
    first = await ada.move("draw")
    await asyncio.to_thread(catch_up, replica, shard)
    with frozen(shard.process):
        replica.command("CLUSTER", "FAILOVER", "TAKEOVER")
        second = await insist(lambda: ada.move("draw"))
        await bo.until(lambda room: racer(room, ada)["stock"] == 10)
        assert (await insist(ada.sync))["board"]["waste"] == [first["card"], second["card"]]


async def test_a_backup_moves_a_race_into_a_cluster_and_out_again(
    patient, cluster, server, start_server, own_redis, tmp_path
):
    ada, _ = await race(server)
    for seq, url in enumerate((cluster.url, own_redis.url), 1):
        await ada.move("draw")
        backup = tmp_path / f"backup-{seq}"
        with backup.open("wb") as file:
            await write_backup(server.node.stores.database, file)
        await server.stop()
        async with contextlib.aclosing(await Database.open(url, "moved")) as database:
            await restore_backup(database, backup)
        server = await start_server(url, key_prefix="moved")
        await ada.reconnect(server.url)
        assert (ada.room["board"]["seq"], ada.room["board"]["stock"]) == (seq, 12 - seq)
    await server.aclose()
