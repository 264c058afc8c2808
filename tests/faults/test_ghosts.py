"""A node or a write that was held up comes back, after the world has moved on."""

import asyncio

from impatience.rooms.model.deadlines import GUEST_AWAY_MS
from impatience.rooms.store.keys import head_key
from impatience.runtime.storage.keys import Keys
from tests.faults.chaos import frozen
from tests.faults.waiting import stored
from tests.support.races import WIN, eventually, lobby, play, race, racer

MOVES = WIN["moves"]


async def test_a_node_frozen_past_its_lease_comes_back_right(
    quick_polls, own_redis, start_server, start_process, key_prefix
):
    awake = await start_server(own_redis.url)
    sleeper = await start_process(redis_url=own_redis.url, key_prefix=key_prefix)
    ada, bo, _, di = await race([awake, sleeper], 4)
    watcher, code = await sleeper.client(), ada.room["code"]
    await watcher.watch(code)
    await ada.until(lambda room: room["watchers"] == 1)

    with frozen(sleeper.process):
        await di.send("move", race=di.room["race"], seq=1, moves=["draw"])
        own_redis.command("DEL", Keys(key_prefix).nodes)  # In place of waiting for the lease to run out.
        await ada.until(lambda room: room["watchers"] == 0 and not racer(room, bo)["connected"])
        await eventually(
            lambda: own_redis.command("HGET", head_key(Keys(key_prefix), code), "nodes").count(" ") == 0
        )
        await play(ada, MOVES[:10])
        moved = await awake.client(token=di.token)
        await moved.join(code)
        await moved.move(MOVES[0])

    home = racer(await ada.sync(), ada)["home"]
    await bo.until(lambda room: racer(room, ada)["home"] == home)
    await watcher.until(lambda room: room["boards"][ada.player] == ada.room["board"])
    await ada.until(lambda room: room["watchers"] == 1 and all(line["connected"] for line in room["players"]))
    await bo.move("draw")
    await moved.move(MOVES[1])
    assert stored(awake, code).race.runs[di.player].actions == MOVES[:2]


async def test_a_join_that_its_sender_gave_up_on_takes_no_seat(patient, proxy, own_redis, start_server):
    slow, quick = await start_server(proxy.url), await start_server(own_redis.url)
    ada, bo = await race(quick)
    ghost = await slow.client(token=bo.token)
    with proxy.holding_everything() as hold:
        hold()
        await ghost.send("join", code=bo.room["code"])
        await ghost.close()
    await eventually(lambda: bo.room["code"] in slow.node.rooms.held)
    await slow.stop()  # It finishes what it has begun.
    await bo.move("draw")
    assert racer(await ada.sync(), bo)["connected"]


async def test_a_late_record_of_an_old_connection_takes_no_seat(patient, proxy, own_redis, start_server):
    slow, quick = await start_server(proxy.url), await start_server(own_redis.url)
    (ada,) = await race(quick, 1)
    trap = proxy.delay_write("Connected")
    await ada.close()
    ghost = await slow.client(token=ada.token)
    await ghost.send("join", code=ada.room["code"])
    await trap.sprung.wait()
    await ghost.close()
    await ada.reconnect()
    await trap.release()
    await ada.sync()
    assert (await ada.move("draw"))["seq"] == 1


async def test_a_node_that_missed_a_guests_return_does_not_unseat_them(proxy, own_redis, start_server):
    deaf, other = await start_server(proxy.url), await start_server(own_redis.url)
    ada, bo = await lobby([deaf, other])
    code = ada.room["code"]
    with proxy.deaf():
        await bo.close()
        await eventually(lambda: stored(other, code).seats[bo.player].connection is None)
        await ada.sync()
        await bo.reconnect()
        deaf.skip(GUEST_AWAY_MS / 1000 + 1)
        await asyncio.wait_for(deaf.node.rooms.held[code].reconciler.reconcile(), 30)
        assert [line["connected"] for line in (await ada.sync())["players"]] == [True, True]
