"""Redis fails, and comes back with everything."""

import asyncio
import contextlib

import pytest
from redis.asyncio import Redis

from impatience.rooms import registry as rooms
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.keys import Keys
from tests.faults.chaos import frozen
from tests.faults.waiting import insist, until_healthy, until_status
from tests.support.races import WIN, eventually, lobby, play, race, racer, refused

MOVES = WIN["moves"]


@contextlib.contextmanager
def away(redis):
    redis.kill()
    yield
    redis.start()


def stopped(redis):
    return frozen(redis.process)


@contextlib.contextmanager
def full(redis):
    redis.command("CONFIG", "SET", "maxmemory", 1)
    yield
    redis.command("CONFIG", "SET", "maxmemory", 0)


@pytest.mark.parametrize("outage", [away, stopped, full])
async def test_players_are_told_of_an_outage_and_play_resumes(own_redis, start_server, outage):
    one, two = await start_server(own_redis.url), await start_server(own_redis.url)
    ada, bo = await race([one, two])
    await play(ada, MOVES[:3])

    async def is_refused():
        with refused("unavailable"):
            await ada.move(MOVES[3])

    with outage(own_redis):
        await asyncio.gather(is_refused(), until_status(one, 503), bo.receive("service", available=False))
        await ada.receive("service", available=False)
    for client in (ada, bo):
        await client.receive("service", available=True)
    await until_healthy(one, two)
    assert (await ada.move(MOVES[3]))["seq"] == 4
    await play(ada, MOVES[4:])
    await bo.receive("progress", player=ada.player, status="won", seq=len(MOVES))


async def test_an_action_that_got_unavailable_may_be_stored_and_then_the_next_is_acknowledged_first(
    proxy, start_server, monkeypatch
):
    server = await start_server(proxy.url)
    (ada,) = await race(server, 1)

    async def fail_once():
        monkeypatch.undo()
        raise StoreError("the link is still down")

    monkeypatch.setattr(server.node.rooms.held[ada.room["code"]].replica, "sync", fail_once)
    proxy.drop_reply("draw")
    for seq in (1, 2, 1):
        await ada.send("move", race=ada.room["race"], seq=seq, moves=["draw"])
    assert (await ada.receive("error", seq=1))["code"] == "unavailable"
    assert [(await ada.receive("ack"))["seq"] for _ in range(2)] == [2, 1]
    assert (await ada.sync())["board"]["stock"] == 10


async def test_a_deadline_that_passes_in_an_outage_is_met_afterwards(own_redis, start_server):
    server = await start_server(own_redis.url)
    ada, _ = await race(server, time_limit=60)
    await play(ada, MOVES[:5])
    with away(own_redis):
        server.skip(61)
        await ada.receive("service", available=False)
    assert racer(await ada.phase("finished"), ada)["place"] == 1


@pytest.mark.parametrize("spoil", ["drop_reply", "hold_write"])
async def test_a_write_with_an_unknown_outcome_counts_once(proxy, start_server, spoil):
    ada, _ = await race(await start_server(proxy.url))
    trap = getattr(proxy, spoil)("draw")
    first = await ada.move("draw")
    assert trap.sprung.is_set()
    await trap.release()
    second = await ada.move("draw")
    assert (await ada.sync())["board"]["waste"] == [first["card"], second["card"]]


async def test_a_crash_in_the_redis_client_leaves_nobody_waiting(server, monkeypatch, caplog):
    (ada,) = await race(server, 1)
    with monkeypatch.context() as patch, refused("unavailable"):
        patch.setattr(Redis, "execute_command", lambda *_: 1 / 0)
        patch.setattr("hiredis.pack_command", lambda *_: 1 / 0)
        await ada.move("draw")
    assert (await ada.move("draw"))["seq"] == 1
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_someone_who_goes_during_an_outage_is_seen_to_have_gone(own_redis, start_server, monkeypatch):
    monkeypatch.setattr(rooms, "LINGER_SECONDS", 0)
    one, two = await start_server(own_redis.url), await start_server(own_redis.url)
    ada, bo = await lobby([one, two])
    reconciler = two.node.rooms.held[bo.room["code"]].reconciler
    with full(own_redis):
        await bo.close()
        for _ in range(10):  # The room is empty on that node, but it has yet to store why.
            await asyncio.sleep(0.02)
            await two.node.rooms.poll()
        assert reconciler.busy
    await ada.until(lambda room: not racer(room, bo)["connected"])


async def test_nodes_do_not_take_each_other_for_dead_after_a_long_outage(own_redis, start_server, key_prefix):
    one, two = await start_server(own_redis.url), await start_server(own_redis.url)
    judge, other = one.node.runtime.health, two.node.runtime.node
    await two.stop()
    with full(own_redis):
        own_redis.command("DEL", Keys(key_prefix).nodes)  # Every lease has run out.
        await until_status(one, 503)
    assert await judge.dead_among({other}) == set()
    assert await eventually(lambda: judge.dead_among({other})) == {other}


async def test_a_subscription_that_goes_silent_is_replaced(own_redis, proxy, start_server):
    def subscriptions():
        return {client["id"] for client in own_redis.command("CLIENT LIST", "TYPE", "pubsub")}

    await start_server(proxy.url)
    before = await eventually(subscriptions)
    proxy.mute_subscriptions()
    await eventually(lambda: subscriptions() - before)


async def test_news_arrives_with_no_pubsub_at_all(quick_polls, proxy, start_server):
    with proxy.deaf():
        ada, bo = await lobby([await start_server(proxy.url), await start_server(proxy.url)])
        await ada.start()
        await insist(lambda: ada.move("draw"))
        await bo.until(lambda room: racer(room, ada)["stock"] == 11)
