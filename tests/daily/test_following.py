"""Leaderboards and leagues are pushed when they change."""

import asyncio

import pytest

from impatience.daily.leaderboards import Leaderboards
from impatience.daily.model.calendar import ONE_DAY
from impatience.gateway.follows import GAP_SECONDS
from impatience.gateway.waits import MOST_FOLLOWS
from tests.support.daily import (
    GAME,
    MONDAY,
    ask,
    begin_day,
    board,
    column,
    enter,
    give_up,
    set_clock,
    win_daily,
)
from tests.support.races import WIN, eventually


async def follow(client, request="board", **fields):
    await client.send("follow_leaderboard", id=request, **{"variant": GAME} | fields)
    return (await client.receive("leaderboard", follows=request, reply_to=request))["leaderboard"]


async def pushed(client, condition=lambda page: True, request="board"):
    while True:
        update = await client.receive("leaderboard", follows=request)
        assert "reply_to" not in update
        if condition(update["leaderboard"]):
            return update["leaderboard"]


async def test_a_change_on_any_node_is_pushed_as_the_route_would_give_it(server, start_server):
    other = await start_server()
    await begin_day(other)
    fan, ada = await server.client(), await other.client("Ada")
    assert await follow(fan, player=ada.player.upper()) == await board(server)
    await follow(fan, "month", period="2046-01")
    await win_daily(other, ada)
    assert await pushed(fan) == await board(server, f"?player={ada.player}")
    assert await pushed(fan, request="month") == await board(server, "/2046-01")

    await ask(ada, "rename", "renamed", name="Lovelace")
    assert column(await pushed(fan), "name") == ["Lovelace"]
    await other.node.stores.leaderboards.remove(GAME, MONDAY, ada.player)
    assert (await pushed(fan))["removed"]


async def test_nothing_is_sent_for_a_change_elsewhere_or_after_cancel(server):
    fan, witness = await server.client(), await server.client()
    await follow(fan, "another game", variant="forty-thieves")
    await follow(fan, "cancelled")
    await follow(witness)
    await ask(fan, "cancel", "done", id=1, request="cancelled")
    for home in (1, 2):
        await enter(server, "Ada", home, 1000)
        await pushed(witness)
    await fan.send("ping")
    assert (await fan.receive())["type"] == "pong"


async def test_the_clock_alone_turns_the_day_over_and_reveals_the_seed(server):
    fan = await server.client()
    await follow(fan)
    assert (await follow(fan, "monday", period=str(MONDAY)))["seed"] is None
    set_clock(server, MONDAY + ONE_DAY, "00:00:01")
    assert (await pushed(fan))["date"] == str(MONDAY + ONE_DAY)
    set_clock(server, MONDAY + ONE_DAY, "00:10:01")
    assert (await pushed(fan, request="monday"))["seed"] == WIN["seed"]


async def test_a_league_is_followed_until_it_goes(server):
    ada, bo, fan = await server.client("Ada"), await server.client("Bo"), await server.client()
    await give_up(bo)
    code = (await ask(ada, "create_league", "league", name="Club"))["code"]
    assert (await follow(fan, league=code.lower()))["total"] == 0
    await ask(fan, "follow_league", "league_update", id="league", code=code)
    await ask(bo, "join_league", "league", code=code)
    assert column(await pushed(fan), "name") == ["Bo"]
    members = (await fan.receive("league_update", follows="league"))["league"]["members"]
    assert [member["name"] for member in members] == ["Ada", "Bo"]
    for member in (ada, bo):
        await ask(member, "leave_league", "left_league", code=code)
    endings = [await fan.receive("error", key="no_such_league") for _ in range(2)]
    assert {error["reply_to"] for error in endings} == {"board", "league"}


async def test_a_change_is_not_missed_when_pub_sub_is_cut(own_redis, start_server):
    server = await start_server(own_redis.url)
    fan = await server.client()
    await follow(fan)
    await enter(server, "Ada", 1, 1000)
    await pushed(fan)
    await eventually(lambda: own_redis.command("CLIENT", "KILL", "TYPE", "pubsub"))
    await enter(server, "Bo", 2, 1000)
    assert column(await pushed(fan), "name") == ["Bo", "Ada"]


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"id": None}, "wrong_field"),
        ({"variant": "snap"}, "no_such_game"),
        ({"period": "2999-01"}, "month_not_begun"),
        ({"league": "CCCCCCCCCC"}, "no_such_league"),
        ({"limit": 101}, "wrong_field"),
    ],
)
async def test_a_wrong_follow_is_refused(server, fields, key):
    error = await ask(
        await server.client(), "follow_leaderboard", "error", **{"id": 1, "variant": GAME} | fields
    )
    assert error["key"] == key


async def test_follows_are_bounded_and_end_with_their_connection(server):
    fan = await server.client()
    await follow(fan, 0)
    assert (await ask(fan, "follow_leaderboard", "error", id=0, variant=GAME))["key"] == "id_in_use"
    for number in range(1, MOST_FOLLOWS):
        await follow(fan, number)
    assert (await ask(fan, "follow_leaderboard", "error", id="more", variant=GAME))[
        "key"
    ] == "too_many_follows"
    watchers = server.node.runtime.topics._watchers
    assert watchers
    await fan.close()
    await eventually(lambda: not watchers)


async def test_a_crowd_shares_its_reads_and_each_gets_their_own_standing(server, monkeypatch):
    guests = [await enter(server, f"Racer {home}", home, 1000) for home in range(1, 21)]
    fans = [await server.client() for _ in guests]
    for fan, guest in zip(fans, guests, strict=True):
        await follow(fan, player=guest.id)
    await enter(server, "First", 30, 1000)
    for fan in fans:
        await pushed(fan)
    await asyncio.sleep(2 * GAP_SECONDS)
    reads, read = [], Leaderboards.read
    monkeypatch.setattr(Leaderboards, "read", lambda *args: reads.append(args) or read(*args))
    await enter(server, "Second", 40, 1000)
    assert [(await pushed(fan))["standing"]["place"] for fan in fans] == list(range(22, 2, -1))
    assert len(reads) < len(fans) / 2


async def test_a_member_is_told_of_their_removal(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = (await ask(ada, "create_league", "league", name="Club"))["code"]
    await ask(bo, "join_league", "league", code=code)
    assert not (await ask(bo, "follow_league", "league_update", id=1, code=code))["removed"]
    await ask(ada, "leave_league", "left_league", code=code, player=bo.player)
    assert (await bo.receive("league_update"))["removed"]
