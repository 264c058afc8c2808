"""An upgrade one node at a time: for a while a release and today's server share one Redis."""

import pytest

from tests.released.compatibility import assert_keeps
from tests.released.wire import columns, phase, serving, start_race
from tests.support.races import WIN
from tests.support.released import TODAY


@pytest.fixture
async def nodes(release, shared_redis, key_prefix, tmp_path):
    shared = {"redis_url": shared_redis.url, "key_prefix": key_prefix}
    async with (
        serving(release, tmp_path / "released.log", **shared) as old,
        serving(TODAY, tmp_path / "today.log", **shared) as new,
    ):
        yield old, new


async def test_players_on_a_released_node_and_on_todays_race_each_other(nodes):
    old, new = nodes
    ada, bo = await old.guest("Ada"), await new.guest("Bo")
    first = await start_race(ada, bo, seed=WIN["seed"])
    for speaker, listener in ((ada, bo), (bo, ada)):
        await speaker.send("chat", text="Good luck")
        await listener.take("chat", player=speaker.player, text="Good luck")

    # Each version opens one round, and takes the last action of one.
    await play_out(first["race"], winner=ada, loser=bo, nodes=nodes)
    second = await rematch(first["race"], asker=bo, host=ada, guest=bo)
    await play_out(second, winner=bo, loser=ada, nodes=nodes)
    for socket in (ada, bo):
        await assert_history(socket, [second, first["race"]])

    third = await rematch(second, asker=ada, host=ada, guest=bo)
    await ada.play(third, WIN["moves"][:5])
    await old.process.stop()
    assert await ada.close_code() == 1012
    ada = await new.guest(token=ada.token)
    assert (await ada.ask("join", "room", code=first["code"]))["board"]["seq"] == 5
    await bo.send("finish", race=third)
    await ada.play(third, WIN["moves"][5:], after=5)
    for room in await phase("finished", third, ada, bo):
        assert columns(room["players"], "name", "place", "wins") == [("Ada", 1, 2), ("Bo", 2, 1)]
    await assert_history(ada, [third, second, first["race"]])


async def test_a_released_node_joins_a_room_and_a_league_that_todays_opened(nodes):
    old, new = nodes
    ada, made_today = await new.guest("Ada"), await new.guest("Bo")
    bo = await old.guest(token=made_today.token)
    assert bo.player == made_today.player

    league = await ada.ask("create_league", "league", name="Office")
    joined = await bo.ask("join_league", "league", code=league["code"])
    assert columns(joined["members"], "name") == [("Ada",), ("Bo",)]

    race = (await start_race(ada, bo, seed=WIN["seed"]))["race"]
    await play_out(race, winner=ada, loser=bo, nodes=nodes)
    for socket in (ada, bo):
        await assert_history(socket, [race])


async def test_a_player_who_left_by_todays_node_can_come_back_by_a_released_one(nodes):
    old, new = nodes
    ada, bo = await old.guest("Ada"), await new.guest("Bo")
    first = await start_race(ada, bo, seed=WIN["seed"])
    await bo.play(first["race"], ["draw"])
    await bo.ask("leave", "left")
    await ada.send("finish", race=first["race"])
    await phase("finished", first["race"], ada)
    bo = await old.guest(token=bo.token)
    await bo.ask("join", "room", code=first["code"])
    second = await rematch(first["race"], asker=ada, host=ada, guest=bo)
    await bo.play(second, ["draw"])
    await ada.take("progress", race=second, player=bo.player, stock=11)


async def test_a_released_node_plays_no_move_in_a_paused_game_and_serves_its_other_rooms(nodes):
    old, new = nodes
    ada, bo = await new.guest("Ada"), await old.guest("Bo")
    room = await ada.ask("create", "room", variant="big-forty", solo=True, seed=WIN["seed"])
    await ada.send("start")
    await ada.take("room", phase="running")
    await ada.ask("pause", "done", race=room["race"], id=1)

    elsewhere = await old.guest(token=ada.token)
    assert (await elsewhere.ask("join", "error", code=room["code"]))["code"] == "unavailable"
    cy = await new.guest("Cy")
    await play_out((await start_race(bo, cy, seed=WIN["seed"]))["race"], winner=bo, loser=cy, nodes=nodes)

    await ada.ask("resume", "done", race=room["race"], id=2)
    await ada.play(room["race"], WIN["moves"])
    await phase("finished", room["race"], ada)
    assert (await old.document(f"/api/races/{room['race']}"))["players"][0]["status"] == "won"
    await assert_history(elsewhere, [room["race"]])

    await old.process.stop()
    log = old.process.log_file
    assert all("KeyError" in line for line in log.read_text().splitlines() if "Traceback" in line)
    log.write_text("")  # It logs the events that it does not know, and nothing worse.


async def play_out(race, winner, loser, nodes):
    """Each sees the other's progress, and both nodes give one result and one record."""
    await loser.play(race, ["draw"])
    await winner.take("progress", race=race, player=loser.player, stock=11)
    await winner.play(race, WIN["moves"][:-1])
    await loser.take("progress", race=race, player=winner.player, home=51)
    await loser.send("finish", race=race)
    await loser.take(
        "roster", lambda roster: ("finished",) in columns(roster["players"], "status"), race=race
    )
    await winner.play(race, WIN["moves"][-1:], after=len(WIN["moves"]) - 1)

    results = {(winner.player, "won", 1, 52), (loser.player, "finished", 2, 0)}
    records = []
    for room, node in zip(await phase("finished", race, winner, loser), nodes, strict=True):
        assert set(columns(room["players"], "player", "status", "place", "home")) == results
        records.append(await node.document(f"/api/races/{race}"))
    assert_keeps(*records)
    assert set(columns(records[0]["players"], "player", "status", "place", "home")) == results
    assert dict(columns(records[0]["players"], "player", "moves"))[winner.player] == WIN["moves"]


async def rematch(race, asker, host, guest):
    """Start the next round on the deal of `WIN`, and return its race's id."""
    await asker.send("rematch", race=race)
    await host.take("room", lambda room: room["race"] != race and room["round"] > 1, phase="lobby")
    await host.send("configure", seed=WIN["seed"])
    await host.send("start")
    running = await host.take("room", phase="running")
    await phase("running", running["race"], guest)
    host.unread.clear()
    return running["race"]


async def assert_history(socket, races):
    """Each race is in the player's history once, whichever version recorded it."""
    profile = await socket.profile_with(len(races))
    assert [result["race"] for result in profile["recent"]] == races
