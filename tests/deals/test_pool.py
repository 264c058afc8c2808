"""The pool of proved deals."""

import asyncio
import contextlib

import pytest

from impatience.engine import Game
from impatience.runtime.errors import StoreError
from impatience.runtime.search_worker import SearchWorker
from impatience.solver import solve
from impatience.solver.levels import GRADES
from tests.support.races import eventually, lobby, race


async def test_an_empty_pool_shows_and_the_start_waits_for_a_proved_deal(server):
    ada = await server.client()
    room = await ada.create("big-forty", countdown=0)
    assert (room["deal"], room["commitment"], room["settings"]["grade"]) == ("finding", None, "medium")
    assert (await ada.start())["deal"] == "proved"
    await ada.finish()
    seed = (await ada.phase("finished"))["seed"]
    assert solve(Game.from_seed("big-forty", seed), seconds=60).verdict == "won"


async def test_no_seed_is_dealt_twice(start_server):
    servers = [await start_server(pool_size=0), await start_server(pool_size=0)]
    hosts = [await servers[index % 2].client() for index in range(8)]
    await asyncio.gather(*(host.create("big-forty", grade="easy") for host in hosts))
    rooms = [await host.until(lambda room: room["commitment"]) for host in hosts]
    assert len({room["commitment"] for room in rooms}) == 8


async def test_trying_the_settings_does_not_drain_the_pool(server):
    (ada,) = await lobby(server, 1, grade="easy")
    first = (await ada.until(lambda room: room["commitment"]))["commitment"]
    await ada.send("configure", grade="any")
    assert (await ada.until(lambda room: room["deal"] == "random"))["commitment"] != first
    await ada.send("configure", grade="easy")
    assert (await ada.until(lambda room: room["deal"] == "proved"))["commitment"] == first


async def test_the_pool_keeps_a_reserve_rests_and_grows_only_where_it_is_used(start_server, monkeypatch):
    monkeypatch.setattr("impatience.deals.pool._KINDS", [("big-forty", grade) for grade in GRADES])
    # Choosing the dailies would take from the pool just as it is seen to be full.
    monkeypatch.setattr("impatience.daily.deals.DailyDeals.start", lambda deals: None)
    server = await start_server(pool_size=4)

    async def holds(hard):
        text = (await server.get("/metrics")).body.decode()
        sizes = dict.fromkeys(GRADES, 2) | {"hard": hard}
        return all(f'grade="{grade}",variant="big-forty"}} {size}.0' in text for grade, size in sizes.items())

    await eventually(lambda: holds(2), 90)
    searches, search = [], SearchWorker.run
    monkeypatch.setattr(SearchWorker, "run", lambda *args: searches.append(args) or search(*args))
    await asyncio.sleep(0.5)
    assert searches == []
    for hard in (3, 4):
        assert (await (await server.client()).create("big-forty", grade="hard"))["deal"] == "proved"
        await eventually(lambda hard=hard: holds(hard), 90)


@pytest.mark.parametrize(
    ("place_holds", "is_returned"),
    [("ours", False), ("a rival's", True), (None, False), (StoreError(), False)],
)
async def test_a_seed_goes_back_only_if_it_was_certainly_not_stored(
    no_search, server, place_holds, is_returned
):
    async def store(seed):
        assert seed == "ours"
        if isinstance(place_holds, Exception):
            raise place_holds
        return place_holds

    await server.node.stores.deals.add("big-forty:easy", ["ours"], 1)
    with contextlib.suppress(StoreError):
        assert await server.node.pool.deal("big-forty", "easy", store)
    assert await server.node.stores.deals.take("big-forty:easy") == ("ours" if is_returned else None)


async def test_rematches_at_once_on_two_nodes_use_up_one_seed(no_search, start_server, monkeypatch):
    monkeypatch.setattr("impatience.daily.deals.DailyDeals.start", lambda deals: None)
    servers = [await start_server(pool_size=8), await start_server(pool_size=8)]
    deals = servers[0].node.stores.deals
    await deals.add("big-forty:easy", [f"seed {number}" for number in range(8)], 8)
    racers = await race(servers, 4, grade="easy")
    for racer in racers:
        await racer.finish()
    for racer in racers:
        await racer.phase("finished")
    await asyncio.gather(*(racer.rematch() for racer in racers))
    for racer in racers:
        await racer.sync()
    assert await deals.sizes(["big-forty:easy"]) == [6]
