"""The server ranks, once. If nobody moves again, the live order is the result."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impatience.engine import read_records, replay
from impatience.rooms import render
from impatience.rooms.model import commands
from impatience.rooms.model.events import Closed
from tests.support.daily import ask
from tests.support.races import WIN, lobby, play, race, racer
from tests.support.simulation import Simulation


def to_home(count):
    """The win, up to the move that brings this many cards home."""
    homes = [index for index, move in enumerate(WIN["moves"]) if move.endswith(">f")]
    return WIN["moves"][: homes[count - 1] + 1]


def column(room, field):
    return [line[field] for line in room["players"]]


async def end(*clients):
    for client in clients:
        await client.finish()
    return await clients[0].phase("finished")


async def verified_record(server, room):
    body = (await server.get(f"/api/races/{room['race']}")).body
    assert [replay(record).error for _, record in read_records(body)] == [None] * len(room["players"])
    return json.loads(body)


@given(st.integers(), st.sampled_from(["free", "safe"]), st.integers(0, 200), st.booleans())
def test_if_nobody_moves_again_the_live_order_is_the_result(seed, undo, steps, someone_is_removed):
    simulation = Simulation("abcd", seed=WIN["seed"], undo=undo).start()
    list(simulation.wander(seed, steps))
    if someone_is_removed:
        simulation.do(commands.remove, "a", "b")
    live = [line.rank for line in render.roster(simulation.room).players]
    simulation.wait(600_000)
    simulation.apply(Closed())
    assert [line.place for line in render.roster(simulation.room).players] == live
    assert None not in live


async def test_everyone_is_told_the_order_and_a_tie_goes_to_whoever_was_first(start_server):
    servers = [await start_server(), await start_server()]
    ada, bo = await race(servers)
    fan = await servers[0].client()
    await fan.watch(ada.room["code"])
    await play(bo, to_home(8))
    for server in servers:
        server.skip(1)
    await play(ada, to_home(8))
    for client in (ada, bo, fan):
        await client.until(lambda room: column(room, "rank") == [2, 1])
    await play(ada, to_home(9)[len(to_home(8)) :])
    for client in (ada, bo, fan):
        await client.until(lambda room: column(room, "rank") == [1, 2])


async def test_a_restart_keeps_the_best_attempt_for_the_order_the_count_and_the_review(server):
    ada, bo = await race(server, undo="free")
    await play(ada, to_home(25))
    await ada.restart()
    await play(bo, to_home(8))
    seen = await bo.until(lambda room: (racer(room, ada)["best"], racer(room, ada)["home"]) == (25, 0))
    assert racer(seen, ada)["rank"] == 1
    finished = await end(ada, bo)
    line = racer(finished, ada)
    assert (line["home"], line["moves"], line["place"], line["winner"]) == (25, len(to_home(25)), 1, True)
    assert (await ask(ada, "review", race=finished["race"]))["moves"] == to_home(25)
    await verified_record(server, finished)


@pytest.mark.parametrize("moves", [to_home(4), WIN["moves"]], ids=["leading", "having won"])
async def test_a_removed_player_gets_no_win_and_no_point(server, moves):
    ada, bo, cy = await race(server, 3)
    await play(bo, moves)
    await play(cy, to_home(1))
    await ada.send("remove", player=bo.player)
    assert column(await ada.until(lambda room: racer(room, bo)["removed"]), "rank") == [2, 3, 1]
    finished = await end(ada, cy)
    assert [column(finished, field) for field in ("place", "wins")] == [[2, 3, 1], [0, 0, 1]]
    assert column(await verified_record(server, finished), "winner") == [False, False, True]
    profile = await ask(bo, "profile")
    assert (profile["best"], profile["recent"][0]["status"]) == ([], "finished")


async def test_ending_the_race_on_the_bots_earns_no_win(server, monkeypatch):
    monkeypatch.setattr("impatience.rooms.bots.pause_ms", lambda *args: 600_000)
    (ada,) = await lobby(server, 1)
    await ada.send("add_bot", level="casual")
    await ada.start()
    await play(ada, to_home(1))
    await ada.finish()
    await ada.send("call_time", race=ada.room["race"])
    finished = await ada.phase("finished")
    assert [column(finished, field) for field in ("place", "winner", "wins")] == [[1, 2], [False] * 2, [0, 0]]
    assert column(await verified_record(server, finished), "cut_short") == [False, True]


@pytest.mark.parametrize(("home", "places"), [(2, (2, 1)), (26, (1, 2))])
async def test_a_ghost_is_ranked_with_its_racer(server, home, places):
    (ada,) = await race(server, 1, undo="free")
    await play(ada, to_home(25))
    await ada.restart()
    ghost = {"race": (await end(ada))["race"], "player": ada.player}
    bo, fan = await server.client("Bo"), await server.client()
    assert (await bo.create("big-forty", ghost=ghost))["ghost_result"]["home"] == 25
    await fan.watch((await bo.start())["watch_code"])
    await play(bo, to_home(home))
    assert racer(await bo.sync(), bo)["rank"] == places[0]
    await end(bo)
    seen = await fan.phase("finished")
    assert (racer(seen, bo)["place"], seen["ghost_result"]["place"]) == places
    assert racer(seen, bo)["winner"] == (places[0] == 1)
    assert (await verified_record(server, seen))["ghost"].items() >= (ghost | {"home": 25}).items()


async def test_the_record_numbers_equal_names_as_the_room_did(server):
    ada, bo = await race(server)
    await ask(ada, "rename", "renamed", name="Bo")
    finished = await end(ada, bo)
    assert (
        column(await verified_record(server, finished), "name")
        == column(finished, "name")
        == ["Bo (2)", "Bo"]
    )


async def test_earlier_results_stay_reachable_from_the_room(server):
    ada, bo = await race(server)
    races = []
    for leader in (ada, bo):
        await play(leader, to_home(1))
        races.append((await end(ada, bo))["race"])
        await ada.rematch(same=True)
        await ada.start()
        await bo.until(lambda room: room["race"] == ada.room["race"] and room["phase"] == "running")
    await ask(bo, "rename", "renamed", name="Babbage")
    room = await (await server.client()).watch(ada.room["code"])
    assert [(each["race"], each["round"], each["winners"]) for each in room["results"]] == [
        (races[0], 1, ["Ada"]),
        (races[1], 2, ["Babbage"]),
    ]
    assert room["settings"]["seed"] == WIN["seed"]
