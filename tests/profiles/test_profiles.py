"""What is kept about a player, and how it is changed and deleted."""

import pytest

from impatience.client import ClosedError
from impatience.daily.model.calendar import ONE_DAY
from impatience.races.packed import as_plain
from tests.support.daily import GAME, MONDAY, ask, begin_day, board, column, give_up, win_daily
from tests.support.races import eventually, race, refused

READERS = {
    "string": ("GET",),
    "hash": ("HGETALL",),
    "set": ("SMEMBERS",),
    "zset": ("ZRANGE", 0, -1),
    "stream": ("XRANGE", "-", "+"),
}


@pytest.fixture
def keys_holding(shared_redis, key_prefix):
    """The kinds of key whose name or content has this text, but for the buckets', which go by themselves."""

    def search(text):
        found = set()
        for key in shared_redis.command("KEYS", f"{key_prefix}:*"):
            command, *rest = READERS.get(shared_redis.command("TYPE", key), ("EXISTS",))
            content = shared_redis.command(command, key, *rest)
            if ":{race:" in key and command == "GET":
                content = as_plain(content.encode())
            if ":{b" not in key and text in f"{key} {content}":
                found.add(key.partition("{")[2].partition(":")[0])
        return found

    return search


@pytest.fixture
def deaf_nodes(monkeypatch):
    """No node hears that a player was renamed or deleted."""

    async def check_nobody(changes, players):
        pass

    monkeypatch.setattr("impatience.profiles.identity.IdentityChanges._check", check_nobody)


async def test_a_rename_shows_on_boards_and_in_records(server):
    ada, bo = await race(server)
    for client in (ada, bo):
        await client.finish()
    record = f"/api/races/{(await bo.phase('finished'))['race']}"
    await give_up(bo)
    await ask(bo, "rename", "renamed", name="ada")
    assert column(await board(server), "name") == ["ada"]
    assert [run["name"] for run in (await server.get(record)).json["players"]] == ["Ada", "ada (2)"]


async def test_everything_has_an_expiry_and_boards_outlive_rooms(server, shared_redis, key_prefix):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await win_daily(server, ada)
    code = (await ask(ada, "create_league", "league", name="Club"))["code"]
    await ask(bo, "join_league", "league", code=code)
    await ask(ada, "leave_league", "left_league", code=code, player=bo.player)
    patterns = ("{daily:*", "{league:*", "{player:*")
    keys = [key for pattern in patterns for key in shared_redis.command("KEYS", f"{key_prefix}:{pattern}")]
    assert len(keys) == 20
    assert all(shared_redis.command("TTL", key) > 399 * 86_400 for key in keys)


async def test_forget_leaves_only_a_nameless_run_in_race_records(server, keys_holding):
    ada, bo = await race(server)
    await ask(ada, "rename", "renamed", name="Lovelace")
    for client in (ada, bo):
        await client.finish()
    record = f"/api/races/{(await ada.phase('finished'))['race']}"
    code = (await ask(ada, "create_league", "league", name="Club"))["code"]
    await ask(bo, "join_league", "league", code=code)
    await win_daily(server, ada)
    await begin_day(server, MONDAY + ONE_DAY)
    await give_up(ada)
    await ada.join(bo.room["code"])
    assert keys_holding(ada.player) == {"player", "daily", "league", "race"}

    await ask(ada, "forget", "forgotten")
    assert (keys_holding(ada.player), keys_holding("Lovelace")) == ({"race"}, set())
    assert [run["name"] for run in (await server.get(record)).json["players"]] == ["Former player", "Bo"]
    assert "Lovelace" not in str(await bo.sync())
    assert (await server.get(f"/api/leagues/{code}")).json["owner"] == bo.player
    assert (await server.client(token=ada.token)).player != ada.player


async def test_a_socket_that_has_not_heard_of_the_deletion_brings_nothing_back(
    server, keys_holding, deaf_nodes
):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = (await ask(bo, "create_league", "league", name="Club"))["code"]
    requests = [
        ("rename", {"name": "Back"}),
        ("daily", {"variant": GAME}),
        ("create", {"variant": GAME, "grade": "any"}),
        ("create_league", {"name": "Mine"}),
        ("join_league", {"code": code}),
        ("profile", {}),
    ]
    playing, *tabs = [await server.client(token=ada.token) for _ in range(len(requests) + 1)]
    await playing.daily(GAME)
    await ask(ada, "forget", "forgotten")
    await playing.phase("finished")
    for tab, (kind, fields) in zip(tabs, requests, strict=True):
        with refused("not_allowed", "deleted"):
            await ask(tab, kind, "nothing", **fields)
        with pytest.raises(ClosedError, match="4002"):
            await tab.receive("nothing")
    assert keys_holding(ada.player) == {"race"}


@pytest.mark.parametrize(("part", "write"), [("leaderboards", "enter"), ("leagues", "join")])
async def test_a_deletion_between_two_writes_misses_nothing(
    server, keys_holding, deaf_nodes, monkeypatch, part, write
):
    ada, store, written = await server.client("Ada"), server.node.stores, []
    real = getattr(getattr(store, part), write)

    async def overtaken(*args):
        await server.node.deletion.delete(ada.player)
        written.append(await real(*args))
        return written[0]

    monkeypatch.setattr(getattr(store, part), write, overtaken)
    await (ada.daily(GAME) if part == "leaderboards" else ada.send("create_league", name="Club"))
    if part == "leaderboards":
        await ada.finish()
    await eventually(lambda: written and keys_holding(ada.player) <= {"race"})
