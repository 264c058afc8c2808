"""Leaderboards: their order, their pages, and entries that are written exactly once."""

import asyncio
from datetime import date, timedelta

import pytest

from tests.support.daily import (
    GAME,
    MONDAY,
    TO_FIRST_HOME,
    ask,
    begin_day,
    board,
    column,
    enter,
    give_up,
    nearly_win,
    win_daily,
)
from tests.support.races import eventually, racer


async def test_the_board_is_ordered_as_a_race_is_and_ties_share_a_place(server):
    ada, bo, cy, di, ed = [await server.client(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed")]
    await give_up(di)
    await give_up(ed)
    await give_up(cy, TO_FIRST_HOME)
    await win_daily(server, bo, seconds=200)
    room = await win_daily(server, ada, seconds=100)
    page = await board(server)
    assert column(page, "name")[:3] == ["Ada", "Bo", "Cy"]
    assert (column(page, "place"), column(page, "home")) == ([1, 2, 3, 4, 4], [52, 52, 1, 0, 0])
    assert page["entries"][0]["time_ms"] == racer(room, ada)["time_ms"]


async def test_pages_neighbours_and_the_histogram_agree_with_the_whole_board(server):
    results = [(52, 59_999), *[(52, 60_000)] * 4, (52, 600_000), (51, 9), (51, 10), (51, 10), (0, 0)]
    for home, time_ms in results:
        await enter(server, "Ada", home, time_ms)
    whole = await board(server)
    entries = whole["entries"]
    assert column(whole, "place") == [1, 2, 2, 2, 2, 6, 7, 8, 8, 10]
    for index, entry in enumerate(entries):
        page = await board(server, f"?offset={index}&limit=3&player={entry['player']}")
        assert (page["total"], page["entries"]) == (10, entries[index : index + 3])
        assert page["standing"] == {
            "place": entry["place"],
            "percentile": 110 - 10 * entry["place"],
            "neighbours": entries[max(index - 2, 0) : index + 3],
        }
    assert [tuple(bar.values()) for bar in whole["histogram"] if bar["count"]] == [
        ([52, 52], [0, 60_000], 1),
        ([52, 52], [60_000, 120_000], 4),
        ([52, 52], [540_000, 600_000], 1),
        ([46, 51], None, 3),
        ([0, 4], None, 1),
    ]
    for query in ("?offset=999999999&player=nobody", "?limit=0"):
        page = await board(server, query)
        assert (page["entries"], page["standing"]) == ([], None)


async def test_a_poll_gets_nothing_until_the_board_changes(server):
    seen = {"If-None-Match": (await server.get(f"/api/daily/{GAME}")).headers["ETag"]}
    server.skip(5)
    assert (await server.get(f"/api/daily/{GAME}", seen)).status == 304
    await enter(server, "Ada", 3, 1000)
    assert (await server.get(f"/api/daily/{GAME}", seen)).status == 200


async def test_a_wrong_address_says_what_is_wrong(server):
    for path, status, words in [
        ("spider", 404, "no game called"),
        (f"{GAME}/soon", 400, "Write a day"),
        (f"{GAME}/2046-01-09", 404, "not begun"),
        (f"{GAME}?limit=101", 400, "0 to 100"),
        (f"{GAME}?offset=-1", 400, "offset"),
        (f"{GAME}?offset=%C2%B2", 400, "offset"),
    ]:
        answer = await server.get(f"/api/daily/{path}")
        assert (answer.status, words in answer.json["message"]) == (status, True), path
    assert (await server.get("/api/daily/Big%20Forty/1999-1-1")).json["entries"] == []


async def test_a_month_adds_up_its_days_and_a_missed_day_ends_a_streak(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    streaks, times = [], []
    for day in (date(2046, 1, 27), date(2046, 1, 28), date(2046, 1, 29), date(2046, 1, 31), date(2046, 2, 1)):
        await begin_day(server, day)
        before = (await ask(ada, "profile"))["streak"]["current"]
        times.append(racer(await give_up(ada, TO_FIRST_HOME), ada)["time_ms"])
        streaks.append((before, *(await ask(ada, "profile"))["streak"].values()))
        if day.day == 28:
            await win_daily(server, bo)
    assert streaks == [(0, 1, 1), (1, 2, 2), (2, 3, 3), (0, 1, 3), (1, 2, 3)]
    january = await board(server, f"/2046-01?player={ada.player}")
    assert [column(january, field) for field in ("name", "home", "days")] == [["Bo", "Ada"], [52, 4], [1, 4]]
    assert (january["entries"][1]["time_ms"], january["standing"]["place"]) == (sum(times[:4]), 2)
    assert column(await board(server, "/2046-02"), "days") == [1]
    assert [attempt["date"] for attempt in (await ask(ada, "profile"))["attempts"]] == [
        "2046-01-31",
        "2046-02-01",
    ]


async def crash_while_recording(server, client, *, entered):
    """Win the daily, and stop the node just before or just after it writes the entry."""
    boards, reached = server.node.stores.leaderboards, asyncio.Event()
    write = boards.enter

    async def hang(*args):
        if entered:
            await write(*args)
        reached.set()
        await asyncio.Event().wait()

    boards.enter = hang
    await client.move(*await nearly_win(server, client))
    await reached.wait()
    await server.stop()


async def another_node(start_server):
    node = await start_server()
    await begin_day(node, MONDAY, "12:05:00")
    return node


async def recovered(node):
    await eventually(
        lambda: any(room.state.race.phase == "finished" for room in node.node.rooms.held.values())
    )
    return await board(node), await board(node, "/2046-01")


@pytest.mark.parametrize("entered", [False, True])
async def test_a_crash_after_the_winning_move_leaves_exactly_one_entry(server, start_server, entered):
    ada = await server.client("Ada")
    await crash_while_recording(server, ada, entered=entered)
    node = await another_node(start_server)
    for page in await recovered(node):
        assert [column(page, field) for field in ("name", "home", "days")] == [["Ada"], [52], [1]]
    profile = await ask(await node.client(token=ada.token), "profile")
    assert (len(profile["recent"]), profile["won"]) == (1, [str(MONDAY)])


@pytest.mark.parametrize("how", ["removed", "forgotten"])
async def test_recovery_does_not_bring_an_entry_back(server, start_server, how):
    ada = await server.client("Ada")
    await crash_while_recording(server, ada, entered=True)
    node = await start_server()  # On today's clock, so nothing is due yet.
    store = node.node.stores
    if how == "removed":
        assert await store.leaderboards.remove(GAME, MONDAY, ada.player)
    else:
        await ask(await node.client(token=ada.token), "forget", "forgotten")
    await begin_day(node, MONDAY, "12:05:00")
    assert [page["total"] for page in await recovered(node)] == [0, 0]


async def test_a_removed_entry_leaves_the_rest_of_the_month(server):
    ada = await server.client("Ada")
    await give_up(ada, TO_FIRST_HOME)
    first = (await board(server, "/2046-01"))["entries"]
    await begin_day(server, MONDAY + timedelta(1))
    await win_daily(server, ada)
    assert await server.node.stores.leaderboards.remove(GAME, MONDAY + timedelta(1), ada.player)
    assert (await board(server, "/2046-01"))["entries"] == first
    assert (await board(server, f"?player={ada.player}"))["removed"]
    assert (await ada.daily(GAME))["phase"] == "finished"
