"""Recent races and best times."""

from tests.support.daily import GAME, ask, board
from tests.support.races import WIN, play


async def test_best_times_and_recent_races(server, monkeypatch):
    monkeypatch.setattr("impatience.deals.pool.new_seed", lambda: WIN["seed"])
    monkeypatch.setattr("impatience.history.store.RECENT_SHOWN", 3)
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


async def test_a_bot_has_no_history_and_keeps_its_name(server, shared_redis, key_prefix):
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
