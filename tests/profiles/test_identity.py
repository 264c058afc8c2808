"""A rename or a deletion reaches every connection of its player, on every node."""

import json

import pytest
from websockets.asyncio.client import connect

from impatience.client import ClosedError
from tests.support.daily import GAME, ask, board
from tests.support.races import WIN, eventually, lobby, play, race, racer


async def test_a_rename_reaches_the_other_device_and_its_seat(server, start_server):
    ada, bo = await lobby(server, 2)
    phone = await (await start_server()).client(token=ada.token)
    await ask(phone, "rename", "renamed", name="Lovelace")
    assert (await ada.receive("renamed"))["name"] == "Lovelace"
    await bo.until(lambda room: racer(room, ada)["name"] == "Lovelace")
    await phone.send("ping")
    assert (await phone.receive())["type"] == "pong"  # The one who asked is not told twice.


async def test_a_deletion_ends_play_on_the_other_device(server, start_server):
    ada = await server.client("Ada")
    await ada.daily(GAME)
    await play(ada, WIN["moves"][:10])
    await ask(await (await start_server()).client(token=ada.token), "forget", "forgotten")
    await ada.receive("forgotten")
    with pytest.raises(ClosedError, match="4002"):
        await ada.receive("nothing")
    (room,) = server.node.rooms.held.values()
    await eventually(lambda: room.state.race.phase == "finished")
    assert (await board(server))["total"] == 0


async def test_a_deletion_takes_the_name_and_the_chat_out_of_every_room(server, shared_redis, key_prefix):
    ada, bo = await race(server)
    await ask(bo, "rename", "renamed", name="Babbage")
    await ask(bo, "chat", "done", id=1, text="A secret")
    await play(bo, WIN["moves"])
    await ada.finish()
    await ada.phase("finished")
    await ada.rematch()
    (cy,) = await lobby(server, 1)
    await bo.watch(cy.room["watch_code"])
    await ask(bo, "chat", "done", id=2, text="A secret")
    await ask(bo, "exit", "exited")

    await ask(bo, "forget", "forgotten")
    room = await ada.until(lambda room: not room["chat"] and len(room["players"]) == 1)
    assert room["results"][0]["winners"] == ["Former player"]
    stored = ""
    for head in shared_redis.command("KEYS", f"{key_prefix}:*:room:??????"):
        stored += str(
            [shared_redis.command("HGETALL", head), shared_redis.command("XRANGE", f"{head}:log", "-", "+")]
        )
    assert "Ada" in stored
    assert "Babbage" not in stored
    assert "A secret" not in stored


async def test_a_device_that_was_offline_is_told_and_does_not_store_the_name_again(server):
    ada, stranger = await server.client("Ada"), await server.client()
    await ask(ada, "forget", "forgotten")
    for token, was, keeps_name in [
        (ada.token, "deleted", False),
        ("0123456789abcdef.from-another-data-folder", "unknown", True),
        (stranger.token + "x", "unknown", True),
        (None, None, True),
    ]:
        async with connect(server.ws_url) as socket:
            await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token, "name": "Ada"}))
            welcome = json.loads(await socket.recv())
        assert (welcome.get("token_was"), welcome["name"] == "Ada") == (was, keeps_name)


async def test_a_change_is_not_missed_when_pub_sub_is_cut(own_redis, start_server):
    server = await start_server(own_redis.url)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    players = server.node.stores.players
    own_redis.command("SET", players.key(ada.player, "name"), "Lovelace", "KEEPTTL")
    own_redis.command("DEL", players.key(bo.player, "name"))  # Lost, which is not the same as deleted.
    await eventually(lambda: own_redis.command("CLIENT", "KILL", "TYPE", "pubsub"))
    assert (await ada.receive("renamed"))["name"] == "Lovelace"
    await bo.send("ping")
    assert (await bo.receive())["type"] == "pong"
