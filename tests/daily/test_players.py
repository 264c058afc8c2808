"""What is kept about a player, and how it is changed and deleted."""

import pytest

from impatience.client import ClosedError
from impatience.daily.calendar import ONE_DAY
from impatience.profiles import service as profiles
from tests.support.daily import GAME, MONDAY, ask, begin_day, board, column, give_up, win_daily
from tests.support.races import WIN, eventually, play, race, refused

READERS = {
    "string": ("GET",),
    "hash": ("HGETALL",),
    "set": ("SMEMBERS",),
    "zset": ("ZRANGE", 0, -1),
    "stream": ("XRANGE", "-", "+"),
}


@pytest.fixture
def keys_holding(shared_redis, key_prefix):
    """The kinds of key whose name or content has this text, but for rooms, which expire by themselves."""

    def search(text):
        found = set()
        for key in shared_redis.command("KEYS", f"{key_prefix}:*"):
            command, *rest = READERS.get(shared_redis.command("TYPE", key), ("EXISTS",))
            if ":room:" not in key and text in f"{key} {shared_redis.command(command, key, *rest)}":
                found.add(key.partition("{")[2].partition(":")[0])
        return found

    return search


async def test_best_times_and_recent_races(server, monkeypatch):
    monkeypatch.setattr("impatience.deals.pool.new_seed", lambda: WIN["seed"])
    monkeypatch.setattr("impatience.history.store.RECENT_KEPT", 3)
    ada, races = await server.client("Ada"), []
    for seconds, deal in (
        (200, {"grade": "any"}),
        (100, {"grade": "any"}),
        (300, {"grade": "any"}),
        (50, WIN),
    ):
        await ada.create(GAME, solo=True, grade=deal.get("grade"), seed=deal.get("seed"))
        races.append((await ada.start())["race"])
        server.skip(seconds)
        await play(ada, WIN["moves"])
        await ada.phase("finished")
    profile = await ask(ada, "profile")
    assert [(best["kind"], best["race"]) for best in profile["best"]] == [("solo", races[1])]
    assert [line["race"] for line in profile["recent"]] == races[:0:-1]
    assert (profile["recent"][0]["kind"], profile["played"]) == ("known", [])
    assert (await board(server))["total"] == 0


async def test_a_bot_has_no_diary_and_keeps_its_name(server, shared_redis, key_prefix):
    ada = await server.client("Ada")
    await ada.create(GAME, grade="any", countdown=0)
    await ada.send("add_bot", level="casual")
    room = await ada.start()
    await ada.finish()
    await ada.send("call_time", race=room["race"])
    await ada.phase("finished")
    [line] = (await ask(ada, "profile"))["recent"]
    assert (line["kind"], line["racers"]) == ("race", 2)
    record = (await server.get(f"/api/races/{room['race']}")).json
    assert [run["name"] for run in record["players"]] == ["Ada", "Casual bot"]
    assert shared_redis.command("KEYS", f"{key_prefix}:*{record['players'][1]['player']}*") == []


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
    assert len(keys) == 17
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


async def test_a_second_socket_brings_nothing_back(server, keys_holding):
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
    await playing.finish()
    await playing.phase("finished")
    for tab, (kind, fields) in zip(tabs, requests, strict=True):
        with refused("not_allowed", "deleted"):
            await ask(tab, kind, "nothing", **fields)
        with pytest.raises(ClosedError, match="4002"):
            await tab.receive("nothing")
    assert keys_holding(ada.player) == {"race"}


@pytest.mark.parametrize(("part", "write"), [("boards", "enter"), ("leagues", "join")])
async def test_a_deletion_between_two_writes_misses_nothing(server, keys_holding, monkeypatch, part, write):
    ada, store, written = await server.client("Ada"), server.node.context.store, []
    real = getattr(getattr(store, part), write)

    async def overtaken(*args):
        await profiles.forget(store, ada.player)
        written.append(await real(*args))
        return written[0]

    monkeypatch.setattr(getattr(store, part), write, overtaken)
    await (give_up(ada) if part == "boards" else ada.send("create_league", name="Club"))
    await eventually(lambda: written and keys_holding(ada.player) <= {"race"})


async def test_a_token_can_be_checked_and_drawn_without_entering_an_address(server):
    ada, phone = await server.client("Ada"), await server.client()
    found = await ask(phone, "identify", "identified", token=f" {ada.token}\n")
    assert (found["player"], found["name"]) == (ada.player, "Ada")
    for wrong in ("", ada.player, ada.token[:-1]):
        with refused("not_found"):
            await ask(phone, "identify", "identified", token=wrong)
    assert (await ask(ada, "qr", text=ada.token))["svg"].startswith("<svg")
    with refused("bad_message", "300 bytes"):
        await ask(ada, "qr", text="x" * 301)
