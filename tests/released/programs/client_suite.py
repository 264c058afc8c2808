"""Tests that test_client.py runs in a process where `impatience` is a release, against today's server."""

import contextlib
import os
from pathlib import Path

import pytest

import impatience.client
from impatience.client import ClosedError, ServerError, connect
from impatience.engine import Game, commitment, parse_move
from tests.support.cases import win

GAME = "big-forty"
SEED, MOVES = win(GAME)["seed"], win(GAME)["moves"]


@pytest.fixture
async def guest():
    async with contextlib.AsyncExitStack() as clients:
        yield lambda name=None, token=None: clients.enter_async_context(
            connect(os.environ["SERVER_URL"], name=name, token=token)
        )


@contextlib.contextmanager
def refused(code, reason=None):
    with pytest.raises(ServerError) as caught:
        yield
    assert (caught.value.code, caught.value.reason) == (code, reason)


async def ask(client, kind, answer=None, **fields):
    await client.send(kind, **fields)
    return await client.receive(answer or kind)


async def lobby(host, *guests, **settings):
    code = (await host.create(GAME, seed=SEED, countdown=0, **settings))["code"]
    for client in guests:
        await client.join(code)
    await host.until(lambda room: len(room["players"]) == 1 + len(guests))
    return code


def column(room, field):
    return [racer[field] for racer in room["players"]]


def test_the_client_is_the_released_one():
    assert Path(impatience.client.__file__).is_relative_to(os.environ["RELEASE_FOLDER"])


async def test_a_race_from_the_lobby_to_the_rematch(guest):
    ada, bo = await guest("Ada"), await guest("Bo")
    await lobby(ada, bo, undo="free")
    await ada.ready()
    await bo.until(lambda room: column(room, "status") == ["ready", "waiting"])
    await bo.ready()
    room, game = await ada.phase("running"), Game.from_seed(GAME, SEED)
    await bo.phase("running")
    assert (room["board"]["tableau"], room["commitment"]) == (game.tableau, commitment(SEED))

    game.push("draw")
    assert (await ada.move("draw"))["card"] == game.waste[-1]
    await bo.until(lambda room: column(room, "stock") == [11, 12])
    await ada.undo()
    assert ada.room["board"]["waste"] == []
    await ada.move("draw")
    await ada.reconnect()
    assert (ada.seq, ada.room["board"]["waste"]) == (3, game.waste)
    assert (await ada.restart())["seq"] == 4
    assert (await ada.sync())["board"]["stock"] == 12

    await bo.send("chat", text="<b>Hi</b> 🂡")
    assert (await ada.receive("chat", name="Bo"))["text"] == "<b>Hi</b> 🂡"
    for move in MOVES[:-2]:
        await ada.move(parse_move(move))
    await ada.move(*MOVES[-2:])
    await ada.send("call_time", race=room["race"])
    await bo.until(lambda room: room["time_called"])
    await bo.finish()
    for client in (ada, bo):
        result = await client.phase("finished")
        assert (column(result, "place"), column(result, "home"), result["seed"]) == ([1, 2], [52, 0], SEED)

    again = await ada.rematch(same=True)
    assert (again["round"], again["deal"], column(again, "wins")) == (2, "known", [1, 0])
    await bo.phase("lobby")
    assert (await bo.rematch())["race"] == again["race"]
    assert (await ada.start())["board"]["tableau"] == room["board"]["tableau"]


async def test_the_hosts_powers(guest):
    ada, bo, cy, di = [await guest(name) for name in ("Ada", "Bo", "Cy", "Di")]
    code = await lobby(ada, bo, cy)
    with refused("not_allowed"):
        await bo.start()
    await ada.send("add_bot", level="casual")
    await bo.until(lambda room: column(room, "bot") == [None, None, None, "casual"])
    await ada.send("remove", player=cy.player)
    assert (await cy.receive("left"))["reason"] == "removed"
    with refused("not_allowed", "removed"):
        await cy.join(code)
    await ada.send("configure", locked=True, time_limit=90)
    await bo.until(lambda room: room["settings"]["time_limit"] == 90)
    with refused("not_allowed", "locked"):
        await di.join(code)
    await ada.send("promote", player=bo.player)
    await bo.until(lambda room: room["host"] == bo.player)
    assert (await ask(ada, "leave", "left"))["reason"] == "left"
    assert ada.room == {}

    await bo.send("configure", locked=False)
    await bo.start()
    with refused("not_allowed", "started"):
        await di.join(code)
    assert (await di.join(code, next=True))["waiting"][0]["name"] == "Di"


async def test_spectating(guest):
    ada, bo, fan = await guest("Ada"), await guest("Bo"), await guest("Fan")
    code = await lobby(ada, bo)
    watch_code = (await ada.start())["watch_code"]
    assert (await fan.watch(watch_code))["code"] == watch_code
    card = (await ada.move("draw"))["card"]
    await fan.until(lambda room: room["boards"][ada.player]["waste"] == [card])
    await fan.reconnect()
    assert fan.room["boards"][ada.player]["waste"] == [card]
    with refused("not_allowed", "racing"):
        await bo.watch(code)
    with refused("not_allowed", "off"):
        await fan.watch(await lobby(await guest(), spectators="off"))


async def test_the_daily_and_a_league(guest):
    ada, bo = await guest("Ada"), await guest("Bo")
    league = await ask(ada, "create_league", "league", name="Office")
    joined = await ask(bo, "join_league", "league", code=league["code"])
    assert [member["name"] for member in joined["members"]] == ["Ada", "Bo"]
    assert (await ask(bo, "leave_league", "left_league", code=league["code"]))["player"] == bo.player

    attempt = await ada.daily(GAME)
    await ada.move("draw")
    with refused("not_allowed", "daily"):
        await bo.watch(attempt["watch_code"])
    phone = await guest(token=ada.token)
    assert (await phone.daily(GAME))["board"]["seq"] == 1
    with pytest.raises(ClosedError) as closed:
        await ada.receive("pong")
    assert closed.value.code == 4001
    await phone.finish()
    assert (await phone.phase("finished"))["seed"] is None
    profile = await ask(phone, "profile")
    assert (profile["played"], profile["leagues"][0]["name"]) == ([attempt["daily"]], "Office")


async def test_a_hint_a_review_and_a_ghost(guest):
    ada, bo = await guest("Ada"), await guest("Bo")
    room = await ada.create(GAME, solo=True, seed=SEED)
    with refused("not_allowed", "solo"):
        await bo.join(room["code"])
    await ada.start()
    await ada.move((await ask(ada, "hint", race=room["race"]))["move"])
    await ada.restart()
    for move in MOVES:
        await ada.move(move)
    await ada.phase("finished")
    review = await ask(ada, "review", race=room["race"])
    assert (review["winnable_until"], review["blunder"]) == (len(MOVES), None)

    ghost = {"race": room["race"], "player": ada.player}
    assert (await bo.create(GAME, ghost=ghost))["ghost"] == ghost


async def test_an_identity_from_hello_to_forget(guest):
    ada, other = await guest("Ada"), await guest()
    assert other.name
    assert (await ask(ada, "ping", "pong"))["now"] > 0
    assert (await ask(ada, "rename", "renamed", name="Ada L"))["name"] == "Ada L"
    assert (await ask(other, "identify", "identified", token=ada.token))["name"] == "Ada L"
    assert "<svg" in (await ask(ada, "qr", text="hello"))["svg"]
    await ada.close()
    await ada.reconnect()
    assert ada.name == "Ada L"

    await ask(ada, "forget", "forgotten")
    with pytest.raises(ClosedError) as closed:
        await ada.receive("pong")
    assert closed.value.code == 4002
    with refused("not_found"):
        await ask(other, "identify", "identified", token=ada.token)


async def test_refusals_keep_their_codes(guest):
    ada = await guest("Ada")
    with refused("no_such_room"):
        await ada.join("AAAAAA")
    with refused("bad_message"):
        await ada.create("snap")
    code = await lobby(ada)
    for _ in range(31):
        await ada.send("add_bot", level="casual")
    await ada.until(lambda room: len(room["players"]) == 32)
    with refused("room_full"):
        await (await guest()).join(code)

    await lobby(ada)
    race = (await ada.start())["race"]
    with refused("illegal_move"):
        await ada.move("w>f")
    with refused("out_of_order"):
        await ask(ada, "move", "ack", race=race, seq=5, moves=["draw"])
    with refused("not_allowed"):
        await ada.restart()
    assert (await ada.move("draw"))["seq"] == 1
    for _ in range(30):
        await ada.send("chat", text="Again")
    with refused("rate_limited"):
        await ask(ada, "ping", "pong")
