"""Ladders, and players' public ratings."""

from tests.support.daily import GAME, column
from tests.support.ratings import guests, rate, rating_of

DAY = 86_400


async def ladder(server, query="", variant=GAME):
    return (await server.get(f"/api/ladders/{variant}{query}")).json


async def test_settled_ratings_come_first_and_each_game_has_its_own(server):
    ada, bo, cy, di = await guests(server, "Ada", "Bo", "Cy", "Di")
    for _ in range(8):
        await rate(server, bo, ada)
        await rate(server, ada, bo)
    await rate(server, cy, di)
    await rate(server, di, cy, variant="forty-thieves")
    page = await ladder(server)
    assert (column(page, "name"), column(page, "place")) == (["Ada", "Bo", "Cy", "Di"], [1, 2, None, None])
    assert page["entries"][2]["rating"] > page["entries"][0]["rating"]
    assert column(await ladder(server, variant="Forty-Thieves"), "name") == ["Di", "Cy"]

    page = await ladder(server, f"?offset=2&limit=1&player={bo.upper()}")
    assert (page["total"], column(page, "name"), page["standing"]["place"]) == (4, ["Cy"], 2)
    await server.node.stores.players.rename(ada, "Ada L")
    assert column(await ladder(server, "?limit=1"), "name") == ["Ada L"]


async def test_equal_ratings_share_a_place(server):
    players = await guests(server, "Ada", "Bo")
    for number in range(10):
        await server.node.ratings.rate(f"draw-{number}", GAME, dict.fromkeys(players, 1))
    assert column(await ladder(server), "place") == [1, 1]


async def test_whoever_stops_racing_drops_off_and_keeps_their_rating(server):
    ada, bo, cy = await guests(server, "Ada", "Bo", "Cy")
    await rate(server, ada, bo)
    server.skip(60 * DAY)
    await rate(server, cy, bo)
    server.skip(31 * DAY)
    assert column(await ladder(server), "name") == ["Cy", "Bo"]
    assert (await rating_of(server, ada))["races"] == 1
    await rate(server, ada, bo)
    assert column(await ladder(server), "name") == ["Ada", "Cy", "Bo"]


async def test_a_deleted_or_expired_player_is_on_no_ladder(server, shared_redis):
    ada, bo, cy = await guests(server, "Ada", "Bo", "Cy")
    await rate(server, ada, bo, cy)
    await server.node.deletion.delete(ada)
    await rate(server, ada, cy)
    assert [rung.player for rung in (await server.node.stores.ladders.page(GAME, 0, 9, "")).rungs] == [bo, cy]
    assert shared_redis.command("KEYS", f"*{ada}*") == []
    shared_redis.command("DEL", server.node.stores.players.key(bo, "name"))
    page = await ladder(server)
    assert (page["total"], column(page, "name")) == (1, ["Cy"])


async def test_a_long_history_is_outlined_from_its_first_change_to_its_last(server, monkeypatch):
    monkeypatch.setattr("impatience.ratings.store.OUTLINE_POINTS", 4)
    monkeypatch.setattr("impatience.ratings.store.CHANGES_KEPT", 10)
    ada, bo = await guests(server, "Ada", "Bo")
    for _ in range(12):
        await rate(server, ada, bo)
    changes = (await server.get(f"/api/players/{ada}/ratings/{GAME}")).json["changes"]
    assert [change["races"] for change in changes] == [3, 6, 9, 12]


async def test_a_wrong_address_says_what_is_wrong(server):
    (ada,) = await guests(server, "Ada")
    assert (await server.get(f"/api/players/{ada.upper()}")).json["player"] == ada
    for path, status, key in (
        ("players/0123456789abcdef", 404, "no_such_player"),
        ("players/%7Bx%7D", 404, "no_such_player"),
        (f"players/{ada}/ratings/chess", 404, "no_such_game"),
        ("ladders/chess", 404, "no_such_game"),
        (f"ladders/{GAME}?offset=-1", 400, "wrong_number"),
        ("races/0123456789abcdef/ratings", 404, "no_such_race"),
    ):
        answer = await server.get(f"/api/{path}")
        assert (answer.status, answer.json["key"]) == (status, key), path
