"""Nothing grows for ever, in Redis or in memory."""

import asyncio
import gc

from websockets.server import ServerProtocol

from impatience.client import connect
from impatience.gateway.session import Session
from impatience.races.run import Run
from impatience.rooms.live_room import LiveRoom
from tests.support.races import eventually, race, refused


async def test_all_that_a_stranger_can_create_expires(server, shared_redis, key_prefix):
    ada, bo = await race(server, listed=True, grade="any")
    await ada.move("draw")
    await ada.send("chat", text="hello")
    await ada.finish()
    await bo.finish()
    await ada.phase("finished")
    await ada.rematch()
    keys = shared_redis.command("KEYS", f"{key_prefix}:*")
    lasting = [key.removeprefix(key_prefix) for key in keys if shared_redis.command("TTL", key) == -1]
    # The pool is bounded, and a set of deadlines empties as its rooms end.
    assert [key for key in lasting if not key.startswith(":{pool}") and not key.endswith(":due")] == [
        ":{format}"
    ]


async def test_an_idle_room_and_an_unused_guest_expire(start_server, shared_redis, key_prefix):
    server = await start_server(room_ttl=2, guest_ttl=2)
    ada, _ = await race(server)
    code = ada.room["code"]
    await ada.receive("left", reason="expired")
    with refused("no_such_room"):
        await ada.join(code)
    assert (await server.client(token=ada.token)).player != ada.player
    server.skip(601)
    await eventually(lambda: not shared_redis.command("KEYS", f"{key_prefix}:{{b*"))


async def test_a_long_log_is_trimmed_and_the_room_still_opens_whole(start_server, shared_redis, key_prefix):
    server = await start_server(log_keep=10, rate_limits=False)
    (ada,) = await race(server, 1, undo="free")
    await ada.move("t2>f")
    for _ in range(270):
        first = await ada.move("draw")
        await ada.undo()
    board = (await ada.sync())["board"]
    (log,) = shared_redis.command("KEYS", f"{key_prefix}:*:log")
    assert shared_redis.command("XLEN", log) < 100

    await ada.reconnect((await start_server()).url)
    assert ada.room["board"] == board
    await ada.send("move", race=first["race"], seq=2, moves=["draw"])
    assert await ada.receive("ack") == first | {"seq": 2}
    await ada.undo()
    assert ada.room["board"]["foundations"] == dict.fromkeys("SHDC", [0])  # noqa: RUF024


async def test_finished_races_leave_nothing_in_a_nodes_memory(start_server, monkeypatch):
    monkeypatch.setattr("impatience.rooms.registry.LINGER_SECONDS", 0)
    monkeypatch.setattr("impatience.rooms.registry.POLL_SECONDS", 0.05)
    server = await start_server(rate_limits=False)

    def census():
        return len(asyncio.all_tasks()), sum(
            type(thing) in (LiveRoom, Session, Run, ServerProtocol) for thing in gc.get_objects()
        )

    async def short_race():
        async with connect(server.url) as ada, connect(server.url) as bo, connect(server.url) as fan:
            room = await ada.create("big-forty", grade="any", countdown=0, listed=True)
            await bo.join(room["code"])
            await fan.watch(room["watch_code"])
            await ada.start()
            await ada.move("draw")
            await ada.finish()
            await bo.finish()
            await fan.phase("finished")

    gc.collect()
    gc.disable()  # What only a collection can free makes its pause longer.
    try:
        tasks, things = census()
        await asyncio.gather(*(short_race() for _ in range(20)))
        await eventually(lambda: not server.node.rooms.held)
        await eventually(lambda: (now := census())[0] <= tasks and now[1] <= things)
    finally:
        gc.enable()
