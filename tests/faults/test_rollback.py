"""Redis comes back with less than was acknowledged, as after a power cut or a failover."""

import contextlib
import shutil

import pytest

from impatience.client import ClosedError
from impatience.protocol.frames import CloseCode
from impatience.rooms.store.keys import Place
from tests.faults.proxy import RedisProxy
from tests.faults.waiting import insist, stored, until_healthy
from tests.support.races import WIN, eventually, lobby, play, race, racer, refused

MOVES = WIN["moves"]


@contextlib.contextmanager
def lost(redis):
    """Whatever is stored inside this block is lost at its end: Redis restarts on older files."""
    files, older = redis.folder / "appendonlydir", redis.folder / "older"
    shutil.copytree(files, older)
    yield
    redis.kill()
    shutil.rmtree(files)
    older.rename(files)
    redis.start()


@pytest.fixture
async def nodes(own_redis, start_server):
    return await start_server(own_redis.url), await start_server(own_redis.url)


async def test_everyone_goes_back_to_what_is_stored(own_redis, nodes):
    ada, bo = await race(nodes)
    watcher = await nodes[1].client()
    await watcher.watch(ada.room["code"])
    await play(ada, MOVES[:3])
    board = (await ada.sync())["board"]
    with lost(own_redis):
        await play(ada, MOVES[3:])
        await bo.finish()
        for client in (ada, bo, watcher):
            await client.phase("finished")

    assert (await ada.phase("running"))["board"] == board
    assert racer(await bo.phase("running"), ada)["seq"] == 3
    assert (await watcher.phase("running"))["boards"][ada.player] == board
    await until_healthy(*nodes)
    assert (await nodes[0].get(f"/api/races/{ada.room['race']}")).status == 403
    await play(ada, MOVES[3:])
    await bo.finish()
    assert racer(await watcher.phase("finished"), ada)["wins"] == 1


async def test_a_move_that_follows_a_lost_one_is_refused(own_redis, proxy, start_server):
    with proxy.deaf():  # So the move itself is how the node finds out.
        ada, _ = await race(await start_server(proxy.url))
        with lost(own_redis):
            first = await ada.move("draw")
        await ada.send("move", race=ada.room["race"], seq=2, moves=["draw"])
        await ada.receive("error", code="out_of_order")
        assert ada.room["board"]["seq"] == 0
        assert await ada.move("draw") == first


async def test_other_events_under_the_same_numbers_are_noticed(own_redis, proxy, start_server):
    async with RedisProxy(own_redis) as cut_off:
        one, two = await start_server(cut_off.url), await start_server(proxy.url)
        ada, bo = await race([one, two])
        code = ada.room["code"]
        with cut_off.holding_everything() as hold:
            with lost(own_redis):
                await play(ada, ["draw"] * 3)
                hold()
            for _ in range(3):
                await insist(lambda: bo.move("draw"))
            numbers = [node.node.rooms.held[code].replica.cursor.number for node in (one, two)]
            assert numbers[0] <= numbers[1]
            assert stored(one, code).race.runs[ada.player].seq == 3
        room = await ada.until(lambda room: racer(room, bo)["seq"] == 3)
        assert (room["board"]["seq"], room["board"]["waste"]) == (0, [])
        await one.aclose()


async def test_a_lost_room_is_left(own_redis, nodes):
    clients = [await node.client() for node in nodes]
    with lost(own_redis):
        code = (await clients[0].create("big-forty", grade="any"))["code"]
        await clients[1].join(code)
    for client in clients:
        await client.receive("left", code=code, reason="expired")
    with refused("no_such_room"):
        await insist(lambda: clients[1].join(code))


async def test_a_lost_seat_is_asked_for_again(own_redis, nodes):
    (ada,), bo = await lobby(nodes[0], 1), await nodes[1].client("Bo")
    with lost(own_redis):
        await bo.join(ada.room["code"])
        await ada.until(lambda room: len(room["players"]) == 2)
    await ada.until(lambda room: len(room["players"]) == 1)
    with pytest.raises(ClosedError) as closed:
        await bo.receive("left")
    assert closed.value.code == CloseCode.RESTARTING
    await bo.reconnect()
    await ada.until(lambda room: [line["player"] for line in room["players"]] == [ada.player, bo.player])


@pytest.mark.parametrize("request_", ["create", "join"])
async def test_a_lost_identity_takes_no_seat_that_it_could_not_resume(own_redis, start_server, request_):
    server = await start_server(own_redis.url)
    (ada,) = await lobby(server, 1)
    with lost(own_redis):
        bo = await server.client("Bo")
    await until_healthy(server)
    lost_player = bo.player

    def enter():
        return bo.join(ada.room["code"]) if request_ == "join" else bo.create("big-forty", grade="any")

    with refused("not_allowed"):
        await insist(enter)
    with pytest.raises(ClosedError) as closed:
        await bo.receive("room")
    assert closed.value.code == CloseCode.FORGOTTEN
    await bo.reconnect()
    assert racer(await enter(), bo)["name"] == "Bo"
    assert bo.player != lost_player


async def test_a_lost_goodbye_is_said_again(own_redis, nodes):
    ada, bo = await lobby(nodes)
    with lost(own_redis):
        await bo.close()
        await ada.until(lambda room: not racer(room, bo)["connected"])
        await ada.sync()
        nodes[1].node.rooms.close()  # As it would in a few seconds.
    await ada.receive("room")
    await ada.send("chat", text="Still there?")
    await ada.until(lambda room: not racer(room, bo)["connected"])


async def test_a_lost_deadline_is_kept_all_the_same(own_redis, start_server):
    server = await start_server(own_redis.url)
    ada, bo = await race(server, time_limit=60)
    with lost(own_redis):
        await ada.finish()
        await bo.finish()
        code = (await ada.phase("finished"))["code"]
        finished = server.node.rooms.held[code].replica.cursor.head
        await server.stop()
    # What a node that had not yet noticed the loss would say of the finished race.
    await (await server.start()).node.room_context.logs.schedule(Place(code), finished, None)
    await server.stop()
    successor = await start_server(own_redis.url)
    successor.skip(61)

    async def is_recorded():
        return (await successor.get(f"/api/races/{ada.room['race']}")).status == 200

    await eventually(is_recorded)
