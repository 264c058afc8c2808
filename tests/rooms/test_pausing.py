"""A solo game's pause: the clock stops, the cards are hidden, and no best time comes of it."""

import json

import pytest

from impatience.protocol.refusals import RefusedError
from impatience.rooms.model import commands, results
from impatience.rooms.model import events as e
from tests.support.command import impatience
from tests.support.daily import GAME, ask
from tests.support.races import WIN, play, race, refusal
from tests.support.simulation import Simulation, from_a_snapshot

HOUR_MS = 3_600_000


def solo_game(**options):
    game = Simulation("a", **options)
    game.room.solo = True
    return game.start()


async def pause(client):
    await client.send("pause", race=client.room["race"])
    return await client.until(lambda room: room["paused_at"])


async def resume(client):
    await client.send("resume", race=client.room["race"])
    return await client.until(lambda room: not room["paused_at"])


def test_pauses_are_on_no_clock_and_put_the_time_limit_off():
    game = solo_game(time_limit=60)
    for _ in range(2):
        game.wait(20_000)
        game.do(commands.pause, "a", "race")
        game.wait(HOUR_MS)
        game.do(commands.pause, "a", "race")
        game.room = from_a_snapshot(game.room)
        game.do(commands.resume, "a", "race")
        game.do(commands.resume, "a", "race")
        game.act("a", "draw")
    game.wait(19_999)
    assert (list(game.run("a").times), game.run("a").status) == ([20_000, 40_000], "playing")
    game.wait(1)
    record = results.summary(game.room)
    assert (record.duration_ms, record.paused_ms) == (60_000, 2 * HOUR_MS)


@pytest.mark.parametrize(("command", "args"), [(commands.finish, ["race"]), (commands.leave, [])])
def test_a_run_that_is_given_up_during_a_pause_ends_where_the_clock_stopped(command, args):
    game = solo_game()
    game.wait(5000)
    game.do(commands.pause, "a", "race")
    game.wait(HOUR_MS)
    game.do(command, "a", *args)
    record = results.summary(game.room)
    assert (record.duration_ms, record.paused_ms, game.room.race.paused_at) == (5000, HOUR_MS, None)
    with pytest.raises(RefusedError, match="run has ended"):
        game.do(commands.pause, "a", "race")


def test_a_move_that_an_older_node_lets_through_ends_the_pause():
    game = solo_game()
    game.do(commands.pause, "a", "race")
    game.wait(HOUR_MS)
    game.apply(e.Acted("a", 1, "draw"))
    game.wait(1000)
    game.act("a", "draw")
    assert list(game.run("a").times) == [0, 1000]


async def test_a_pause_hides_the_cards_refuses_play_and_outlives_its_node(start_server):
    first, second = await start_server(), await start_server()
    (ada,) = await race(first, 1, solo=True)
    fan, race_id = await second.client(), ada.room["race"]
    await ada.move("draw")
    board = (await ada.sync())["board"]
    await fan.watch(ada.room["watch_code"])

    paused = await pause(ada)
    assert paused["board"] is None
    assert (await fan.until(lambda room: room["paused_at"]))["boards"] == {}
    assert (await refusal(fan, "resume", race=race_id))["key"] == "only_watching"
    for kind in ("move", "undo", "restart", "hint"):
        assert (await refusal(ada, kind, race=race_id, seq=2, moves=["draw"]))["key"] == "game_is_paused"

    await first.stop()
    phone = await (await start_server()).client(token=ada.token)
    room = await phone.join(paused["code"])
    assert (room["paused_at"], room["board"]) == (paused["paused_at"], None)
    assert (await resume(phone))["board"] == board
    assert (await fan.until(lambda room: not room["paused_at"]))["boards"] == {ada.player: board}
    assert (await phone.move("draw"))["seq"] == 2


async def test_no_race_against_anyone_can_be_paused(daily_server):
    (alone,) = await race(daily_server, 1)
    daily, haunted = await daily_server.client(), await daily_server.client()
    await daily.daily(GAME)

    async def assert_refused(client):
        assert (await refusal(client, "pause", race=client.room["race"]))["key"] == "pause_is_for_solo"

    await assert_refused(alone)
    await assert_refused(daily)
    await alone.finish()
    await alone.phase("finished")
    await haunted.create(GAME, ghost={"race": alone.room["race"], "player": alone.player})
    await haunted.start()
    await assert_refused(haunted)


async def test_a_paused_win_verifies_and_sets_no_best_time(start_server, no_search, tmp_path):
    server = await start_server(fastest_action_ms=0)
    ada, races = await server.client("Ada"), {}
    for pauses in (True, False):
        await server.node.stores.deals.add(f"{GAME}:medium", [WIN["seed"]], 1)
        await ada.create(GAME, solo=True)
        await ada.start()
        if pauses:
            await pause(ada)
            await resume(ada)
        await play(ada, WIN["moves"])
        races[pauses] = (await ada.phase("finished"))["race"]
        profile = await ask(ada, "profile")
        assert profile["recent"][0].get("paused", False) == pauses
        assert [result["race"] for result in profile["best"]] == ([] if pauses else [races[False]])

    record = (await server.get(f"/api/races/{races[True]}")).json
    assert record["paused_ms"] > 0
    (tmp_path / "race.json").write_text(json.dumps(record))
    assert (await impatience("verify", tmp_path / "race.json")).returncode == 0
