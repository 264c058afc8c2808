"""Seats, and the host's powers."""

import asyncio

import pytest

from impatience.client import ServerError
from tests.support.races import eventually, lobby, race, racer, refusal, refused


async def test_a_code_can_be_typed_any_way(server):
    (ada,) = await lobby(server, 1)
    code = ada.room["code"]
    for typed in (
        code.lower(),
        f" {code[:3]} {code[3:]} ",
        f"{code[:3]}–{code[3:]}",
        f"{server.url}/r/{code}/?x=1#y",
    ):
        assert (await (await server.client()).join(typed))["code"] == code


@pytest.mark.parametrize("code", ["CCCCCC", "", "*", "{b1}:due", "x" * 400])
async def test_an_unknown_code_is_refused_and_leaves_the_player_where_they_were(server, code):
    (ada,) = await lobby(server, 1)
    with refused("no_such_room"):
        await ada.join(code)
    assert (await ada.start())["phase"] == "running"


async def test_a_room_seats_32_however_many_ask_at_once(start_server):
    servers = [await start_server(), await start_server()]
    (host,) = await lobby(servers[0], 1)
    guests = [await servers[index % 2].client("Ada") for index in range(35)]
    answers = await asyncio.gather(
        *(guest.join(host.room["code"]) for guest in guests), return_exceptions=True
    )
    assert [answer.code for answer in answers if isinstance(answer, ServerError)] == ["room_full"] * 4
    assert len({line["name"] for line in (await host.start())["players"]}) == 32


async def test_the_countdown_waits_for_two_and_for_everyone(server):
    ada, bo, cy = await lobby(server, 3)
    await ada.ready()
    await bo.ready()
    await cy.until(lambda room: [line["status"] for line in room["players"]] == ["ready", "ready", "waiting"])
    assert (await cy.sync())["phase"] == "lobby"
    await cy.send("leave")
    assert len((await ada.phase("running"))["players"]) == 2

    (alone,) = await lobby(server, 1)
    await alone.ready()
    assert not (await alone.sync())["starting"]


async def test_a_change_of_settings_is_told_and_clears_ready(server):
    ada, bo = await lobby(server)
    await bo.ready()
    await ada.until(lambda room: racer(room, bo)["status"] == "ready")
    await ada.send("configure", variant="Forty Thieves", undo="NONE", listed=True)
    room = await bo.receive("room", variant="forty-thieves")
    assert racer(room, bo)["status"] == "waiting"
    assert room["settings"].items() >= {"undo": "none", "time_limit": 1500, "spectators": "fair"}.items()
    await ada.start()
    assert "only change in the lobby" in (await refusal(ada, "configure", undo="free"))["message"]


@pytest.mark.parametrize("kind", ["start", "configure", "add_bot", "remove", "promote", "call_time"])
async def test_only_the_host_has_the_hosts_powers(server, kind):
    _, bo = await lobby(server)
    error = await refusal(bo, kind, undo="none", level="sharp", player=bo.player, race=bo.room["race"])
    assert (error["code"], error["message"][:13]) == ("not_allowed", "Only the host")


async def test_a_removed_player_is_ranked_last_and_cannot_come_back(server):
    ada, bo = await race(server)
    code = ada.room["code"]
    await bo.move("t2>f")
    await ada.send("remove", player=bo.player)
    assert (await bo.receive("left"))["reason"] == "removed"
    with refused("not_allowed") as error:
        await bo.join(code, next=True)
    assert error.value.reason == "removed"
    await ada.finish()
    line = racer(await ada.phase("finished"), bo)
    assert (line["place"], line["status"], line["left"]) == (2, "finished", True)


async def test_a_latecomer_can_take_a_seat_in_the_next_race(server):
    ada, bo = await race(server)
    late = await server.client("Late")
    with refused("not_allowed") as error:
        await late.join(ada.room["code"])
    assert error.value.reason == "started"
    room = await late.join(ada.room["code"], next=True)
    assert (room["board"], room["waiting"]) == (
        None,
        [{"player": late.player, "name": "Late", "connected": True}],
    )
    await ada.finish()
    await bo.finish()
    await late.phase("finished")
    assert [line["name"] for line in (await late.rematch())["players"]] == ["Ada", "Bo", "Late"]


async def test_a_locked_room_lets_only_its_own_back_in(server):
    ada, bo = await lobby(server)
    await ada.send("configure", locked=True)
    await bo.until(lambda room: room["settings"]["locked"])
    with refused("not_allowed", "locked"):
        await (await server.client()).join(ada.room["code"])
    await bo.reconnect()
    assert racer(bo.room, bo)["connected"]


async def test_when_the_host_leaves_the_race_goes_on_under_a_new_host(server):
    ada, bo, cy = await race(server, 3)
    await bo.close()
    await ada.until(lambda room: not racer(room, bo)["connected"])
    await ada.send("leave")
    await ada.receive("left", reason="left")
    room = await cy.until(lambda room: room["host"] == cy.player)
    assert [line["status"] for line in room["players"]] == ["finished", "playing", "playing"]
    assert (await cy.move("draw"))["seq"] == 1


async def test_an_absent_host_loses_the_role_but_not_the_run(server):
    ada, bo = await race(server)
    await ada.close()
    await bo.until(lambda room: not racer(room, ada)["connected"])
    server.skip(61)
    assert racer(await bo.until(lambda room: room["host"] == bo.player), ada)["status"] == "playing"
    await bo.send("promote", player=ada.player)
    await bo.receive("roster", host=ada.player)


async def test_a_guest_who_has_gone_stops_holding_up_the_lobby(server):
    ada, bo, cy = await lobby(server, 3)
    await cy.close()
    await ada.ready()
    await bo.ready()
    await ada.until(lambda room: not racer(room, cy)["connected"])
    server.skip(121)
    assert len((await ada.phase("running"))["players"]) == 2


async def test_a_host_who_has_finished_can_call_a_last_minute(server):
    ada, bo = await race(server, time_limit=None)
    assert "own run has ended" in (await refusal(ada, "call_time", race=ada.room["race"]))["message"]
    await ada.finish()
    await ada.send("call_time", race=ada.room["race"])
    room = await bo.until(lambda room: room["time_called"])
    assert 50_000 < room["ends_at"] - server.now() <= 60_010
    await bo.move("draw")
    server.skip(60)
    await bo.phase("finished")


async def test_a_new_name_reaches_the_room_and_chat_stays_text(server):
    ada, bo = await lobby(server)
    await bo.send("rename", name="ada")
    await bo.send("chat", text=" <b>hi</b>\n\u202ethere ")
    line = await ada.receive("chat")
    assert (line["name"], line["text"], line["spectator"]) == ("ada (2)", "<b>hi</b> there", False)
    assert (await ada.sync())["chat"] == [line]


async def test_a_listed_room_shows_while_someone_is_in_it(server):
    async def listed():
        return (await server.get("/api/rooms")).json["rooms"]

    async def lists(**fields):
        return any(room.items() >= fields.items() for room in await listed())

    await lobby(server, 1)
    (ada,) = await lobby(server, 1, listed=True)
    await eventually(lambda: lists(code=ada.room["code"], host="Ada", phase="lobby"))
    assert len(await listed()) == 1
    await ada.start()
    await eventually(lambda: lists(code=None, watch_code=ada.room["watch_code"], phase="running"))
    await ada.close()
    await eventually(lambda: _is_empty(listed))


async def _is_empty(fetch):
    return not await fetch()
