"""Spectators, records and ghosts."""

import json

import pytest

from tests.support.races import WIN, lobby, play, race, refusal, refused


async def spectator(server, code):
    client = await server.client()
    await client.watch(code)
    return client


async def test_a_spectator_follows_the_room_through_its_phases_and_rematches(start_server):
    here, there = await start_server(), await start_server()
    ada, bo = await lobby(here)
    fan = await spectator(there, ada.room["watch_code"])
    await ada.until(lambda room: room["watchers"] == 1)
    await ada.start()
    await ada.move("draw")
    room = await fan.until(lambda room: room["boards"].get(ada.player, {}).get("seq") == 1)
    assert room["boards"][ada.player] == (await ada.sync())["board"]
    assert "board" not in room
    await fan.receive("progress", player=ada.player, stock=11)
    await ada.finish()
    await bo.finish()
    await ada.phase("finished")
    await ada.rematch()
    await fan.until(lambda room: room["round"] == 2)
    phases = [(await fan.receive("room"))["phase"] for _ in range(4)]
    assert phases == ["countdown", "running", "finished", "lobby"]
    await fan.close()
    await ada.until(lambda room: room["watchers"] == 0)


async def test_the_watch_code_gives_no_seat_and_hides_the_other_code(server):
    ada, _ = await lobby(server)
    fan = await spectator(server, ada.room["watch_code"].lower())
    assert ada.room["code"] not in json.dumps(fan.room)
    with refused("no_such_room"):
        await fan.join(ada.room["watch_code"])
    assert (await spectator(server, ada.room["code"])).room["code"] == ada.room["code"]


@pytest.mark.parametrize("kind", ["move", "undo", "finish", "ready", "start", "rematch", "hint"])
async def test_spectators_cannot_act(server, kind):
    ada, _ = await race(server)
    fan = await spectator(server, ada.room["code"])
    error = await refusal(fan, kind, race=ada.room["race"], seq=1, moves=["draw"])
    assert error["code"] == "not_allowed"


async def test_fair_holds_a_board_until_the_slowest_has_drawn_or_stopped(server):
    ada, bo = await race(server, spectators="fair")
    fan = await spectator(server, ada.room["watch_code"])

    async def shows(seq, held):
        await fan.until(
            lambda room: (board := room["boards"][ada.player])["seq"] == seq and board.get("held") == held
        )

    await play(ada, ["t2>f", "draw", "t3>t2x2", "draw"])
    await shows(1, True)
    await fan.receive("progress", player=ada.player, stock=10)
    await bo.move("draw")
    await shows(3, True)
    await bo.finish()
    await shows(4, None)


async def test_switching_spectators_off_sends_them_away(server):
    ada, _ = await lobby(server)
    fan = await spectator(server, ada.room["watch_code"])
    await ada.send("configure", spectators="off")
    await fan.receive("left", reason="not_watchable")
    with refused("not_allowed", "does not allow spectators"):
        await fan.watch(ada.room["code"])


async def test_a_racer_watches_only_once_their_run_has_ended_and_keeps_the_seat(server):
    ada, bo = await race(server)
    second_tab = await server.client(token=ada.token)
    for client, code in ((ada, "code"), (second_tab, "watch_code")):
        with refused("not_allowed", "until your run has ended"):
            await client.watch(ada.room[code])
    await ada.finish()
    assert bo.player in (await ada.watch(ada.room["code"]))["boards"]
    await second_tab.watch(ada.room["watch_code"])
    await bo.finish()
    await ada.phase("finished")
    assert "boards" not in await ada.rematch()
    await second_tab.receive("left", reason="racing")


async def test_spectators_chat_reaches_racers_only_after_the_race(server):
    ada, bo = await race(server)
    fan, other = [await spectator(server, ada.room["watch_code"]) for _ in range(2)]
    await fan.send("chat", text="The next card is an ace")
    await other.receive("chat", spectator=True)
    await bo.send("chat", text="Good luck")
    assert (await ada.receive("chat"))["text"] == (await other.receive("chat"))["text"] == "Good luck"
    assert [line["text"] for line in (await ada.sync())["chat"]] == ["Good luck"]
    await ada.finish()
    await bo.finish()
    assert len((await ada.phase("finished"))["chat"]) == 2


async def test_a_record_is_secret_until_the_race_is_over_and_has_the_timeline(server):
    (ada,) = await race(server, 1)
    path = f"/api/races/{ada.room['race']}"
    await ada.move("t2>f", "t3>t2x2")
    await ada.undo()
    await ada.move("draw")
    assert [
        (await server.get(at)).status for at in (path, "/api/races/0123456789abcdef", "/api/races/*")
    ] == [403, 404, 404]
    await ada.finish()
    await ada.phase("finished")
    (line,) = (await server.get(path)).json["players"]
    assert (line["moves"], line["home"], line["place"]) == (["draw"], 1, 1)
    assert [action for _, action in line["timeline"]] == ["t2>f t3>t2x2", "undo", "draw"]


async def test_a_ghost_is_raced_on_the_same_deal_once_it_is_public(server):
    (ada,) = await race(server, 1, grade="any")
    ghost, friend = {"race": ada.room["race"], "player": ada.player}, await server.client()
    with refused("not_allowed", "still secret"):
        await friend.create("big-forty", ghost=ghost)
    await ada.finish()
    await ada.phase("finished")
    with refused("not_found"):
        await friend.create("big-forty", ghost=ghost | {"player": friend.player})
    room = await friend.create("forty-thieves", ghost=ghost, seed=WIN["seed"])
    assert (room["ghost"], room["deal"], room["solo"]) == (ghost, "known", True)
    assert (room["variant"], room["commitment"]) == ("big-forty", ada.room["commitment"])
    await friend.start()
    assert (await refusal(friend, "hint", race=room["race"]))["code"] == "not_allowed"
