"""Requests' ids, and calling a wait off."""

import pytest

from impatience.protocol.parsing import REQUESTS
from tests.support.daily import GAME, MONDAY, ask, set_clock
from tests.support.races import WIN, lobby, race, racer
from tests.support.tournaments import QUICK, in_round


async def answer_to(client, kind, **fields):
    request = f"{kind} №{len(fields)}"
    await client.send(kind, id=request, **fields)
    return await client.receive(reply_to=request)


async def test_every_request_is_answered_with_its_id(daily_server):
    ada, bo, fan = [await daily_server.client(name) for name in ("Ada", "Bo", "Fan")]
    asked = set()

    async def expect(client, kind, answer, **fields):
        asked.add(kind)
        message = await answer_to(client, kind, **fields)
        assert message["type"] == answer, message
        return message

    await expect(ada, "hello", "error", protocol=1)
    await expect(ada, "ping", "pong")
    await expect(ada, "rename", "renamed", name="Lovelace")
    await expect(ada, "identify", "identified", token=bo.token)
    await expect(ada, "account", "account")
    await expect(ada, "recovery_code", "recovery_code")
    await expect(bo, "sign_in", "signed_in", link=(await expect(ada, "device_link", "device_link"))["link"])
    await expect(ada, "sign_out", "signed_out", device="0" * 16)
    await expect(ada, "sign_out_others", "signed_out")
    await expect(ada, "passkey_options", "error", to="add")
    await expect(ada, "add_passkey", "error", credential={})
    await expect(ada, "remove_passkey", "done", passkey="none")
    await expect(ada, "export", "export")
    await expect(ada, "qr", "qr", text="x")
    room = await expect(ada, "create", "room", variant=GAME, seed=WIN["seed"], countdown=0, undo="free")
    this_race = {"race": room["race"]}
    await expect(bo, "join", "room", code=room["code"])
    await expect(fan, "watch", "room", code=room["watch_code"])
    await expect(fan, "peek", "room_access", code=room["watch_code"])
    await expect(ada, "cancel_start", "done")
    await expect(fan, "sync", "room")
    await expect(ada, "configure", "done", locked=True)
    await expect(ada, "add_bot", "done", level="casual")
    await expect(ada, "remove", "done", player=(await ada.sync())["players"][-1]["player"])
    await expect(ada, "promote", "done", player=ada.player)
    await expect(bo, "chat", "done", text="hello")
    await expect(bo, "delete_line", "done", line="none")
    await expect(bo, "ready", "done")
    await expect(ada, "start", "done")
    await ada.phase("running")
    assert (await expect(ada, "move", "ack", seq=1, moves=["draw"], **this_race))["card"]
    await expect(ada, "undo", "ack", seq=2, **this_race)
    await expect(ada, "restart", "ack", seq=3, **this_race)
    await expect(ada, "finish", "done", **this_race)
    await expect(ada, "call_time", "done", **this_race)
    await expect(bo, "leave", "left")
    await ada.phase("finished")
    await expect(ada, "review", "review", **this_race)
    assert (await expect(ada, "rematch", "room", **this_race))["round"] == 2
    await expect(ada, "exit", "exited")
    await ada.create(GAME, solo=True, seed=WIN["seed"])
    solo_race = {"race": (await ada.start())["race"]}
    await expect(ada, "hint", "hint", **solo_race)
    await expect(ada, "pause", "done", **solo_race)
    await expect(ada, "resume", "done", **solo_race)
    await expect(ada, "daily", "room", variant=GAME)
    code = (await expect(ada, "create_league", "league", name="Club"))["code"]
    await expect(bo, "join_league", "league", code=code)
    await expect(bo, "follow_league", "league_update", code=code)
    await expect(bo, "follow_leaderboard", "leaderboard", variant=GAME)
    await expect(bo, "follow_rooms", "rooms")
    await expect(bo, "follow_crowd", "crowd")
    await expect(bo, "queue", "queued", variant=GAME)
    await expect(bo, "unqueue", "unqueued")
    await expect(bo, "cancel", "done", request="nothing")
    await expect(bo, "follow_club", "club", code=code)
    await expect(bo, "club_room", "room", code=code)
    await expect(ada, "configure_club", "done", code=code, approval=True)
    await expect(ada, "set_role", "done", code=code, player=bo.player, role="moderator")
    await expect(fan, "join_league", "league", code=code)
    for decision in ("admit", "decline", "ban", "unban"):
        await expect(ada, decision, "done", code=code, player=fan.player)
    season = await expect(
        ada, "set_season", "season", code=code, name="S", first=str(MONDAY), last=str(MONDAY)
    )
    table = await expect(ada, "follow_season", "season_table", code=code, season=season["id"])
    await ada.send("cancel", request=table["follows"])
    await expect(ada, "delete_season", "done", code=code, season="none")
    await expect(ada, "set_webhook", "done", code=code, url=None)
    await expect(ada, "test_webhook", "error", code=code)
    await expect(bo, "leave_league", "left_league", code=code)

    cup = {"code": (await expect(ada, "create_tournament", "tournament", **QUICK))["code"]}
    for client in (bo, fan):
        await expect(client, "join_tournament", "tournament", **cup)
    for verb in ("attend", "follow", "leave", "pause", "resume", "start"):
        await expect(ada, f"{verb}_tournament", "tournament", **cup)
    await in_round(fan, cup["code"], 1)
    await expect(ada, "follow_round", "round", round=1, **cup)
    await expect(ada, "remove_entrant", "done", player=fan.player, **cup)
    for kind in ("call_round", "stop_repeating", "cancel_tournament"):
        await expect(ada, kind, "tournament", **cup)

    await expect(ada, "profile", "profile")
    await expect(ada, "statistics", "statistics", variant=GAME)
    await expect(ada, "csv", "csv", variant=GAME, table="races")
    await expect(ada, "forget", "forgotten")
    assert asked == set(REQUESTS.json_schema()["discriminator"]["mapping"])


@pytest.mark.parametrize("request_id", [0, -7, 2.5, 2**70, "", 'a "quoted" ♠ \n id'])
async def test_an_id_comes_back_as_it_was_sent(server, request_id):
    (ada,) = await race(server, 1)
    await ada.send("move", id=request_id, race=ada.room["race"], seq=1, moves=["draw"])
    await ada.send("move", id=request_id, race=ada.room["race"], seq=3, moves=["draw"])
    await ada.send("no such type", id=request_id)
    for kind in ("ack", "error", "error"):
        reply_to = (await ada.receive(kind))["reply_to"]
        assert (reply_to, type(reply_to)) == (request_id, type(request_id))


@pytest.mark.parametrize("wrong", [True, [1], {}, float("inf")])
async def test_an_id_is_text_or_a_number(server, wrong):
    error = await ask(await server.client(), "ping", "error", id=wrong)
    assert error["message"] == '"id" is wrong in "ping". It must be text or a number.'
    assert "reply_to" not in error


async def test_without_an_id_nothing_is_added(server):
    ada, bo = await lobby(server)
    await ada.send("configure", id=None, locked=True)
    await ada.send("ping")
    heard = [await ada.receive()]
    while heard[-1]["type"] != "pong":
        heard.append(await ada.receive())
    assert not any("reply_to" in message or message["type"] == "done" for message in heard)
    await answer_to(ada, "configure", locked=False)
    await bo.until(lambda room: not room["settings"]["locked"])
    assert "reply_to" not in bo.room


async def test_an_error_has_a_key_and_params(server):
    (ada,) = await race(server, 1)
    error = await answer_to(ada, "move", race=ada.room["race"], seq=4, moves=["draw"])
    assert (error["key"], error["params"]) == ("seq_skipped", {"expected": 1, "seq": 4})
    error = await answer_to(ada, "move", race=ada.room["race"], seq=1, moves=["t0>t99"])
    assert (error["code"], error["key"], error["params"]) == (
        "illegal_move",
        "no_such_pile",
        {"pile": 99, "last": 9},
    )


async def test_exit_keeps_the_seat_and_the_socket_and_ends_the_news(server):
    ada, bo = await race(server)
    code = ada.room["code"]
    await ask(ada, "exit", "exited")
    assert racer(await bo.until(lambda room: not racer(room, ada)["connected"]), ada)["status"] == "playing"
    await answer_to(bo, "chat", text="Where did she go?")
    assert (await ask(ada, "sync", "error"))["key"] == "not_in_a_room"
    assert not any(unread["type"] == "chat" for unread in ada._unread)
    await ask(ada, "exit", "exited")
    await ada.join(code)
    assert (await ada.move("draw"))["seq"] == 1


async def test_a_spectator_who_goes_before_their_snapshot_is_told_that_none_will_come(server):
    ada, _ = await race(server)
    fan = await server.client()
    for number in range(5):
        await fan.send("watch", id=number, code=ada.room["code"])
    await fan.send("exit")
    answers = [await fan.receive(reply_to=number) for number in range(5)]
    assert {answer.get("code") for answer in answers} <= {"cancelled", ada.room["code"]}


async def test_a_daily_that_is_called_off_does_not_start(no_search, server):
    set_clock(server, MONDAY)
    ada, bo = await server.client(), await server.client()
    await ada.send("daily", id=1, variant=GAME)
    await ada.send("daily", id=2, variant=GAME)
    await ada.send("cancel", request=2)
    for request in (1, 2):
        error = await ada.receive("error", reply_to=request)
        assert (error["code"], error["re"]) == ("cancelled", "daily")
    await bo.send("daily", variant=GAME)
    await server.node.stores.deals.add(f"{GAME}:easy", ["late"], 1)
    await bo.phase("running")
    assert (await ask(ada, "profile"))["attempts"] == []


async def test_a_review_that_is_called_off_frees_its_place(server):
    (ada,) = await race(server, 1)
    await ada.finish()
    finished = await ada.phase("finished")
    await ada.send("review", id=1, race=finished["race"])
    await ada.send("cancel", request=1)
    await ada.send("review", id=2, race=finished["race"])
    assert (await ada.receive("error", reply_to=1))["code"] == "cancelled"
    assert (await ada.receive(reply_to=2))["type"] == "review"


async def test_exit_calls_off_a_daily_that_is_waiting(no_search, server):
    ada = await server.client()
    await ada.send("daily", id=1, variant=GAME)
    await ada.send("exit")
    assert (await ada.receive("error", reply_to=1))["code"] == "cancelled"


async def test_a_crash_while_answering_an_action_does_not_hang_its_session(server, monkeypatch, caplog):
    (ada,) = await race(server, 1)
    with monkeypatch.context() as patch:
        patch.setattr("impatience.protocol.frames.ack", lambda *args: 1 / 0)
        assert (await answer_to(ada, "move", race=ada.room["race"], seq=1, moves=["draw"]))[
            "key"
        ] == "server_fault"
    assert (await ada.move("draw"))["seq"] == 1
    caplog.clear()
