"""From `queue` to a rated race, on one node or several."""

import asyncio
from collections import Counter

import pytest

from impatience.matching.model import Ticket
from impatience.runtime.errors import StoreError
from tests.support.daily import GAME, TO_FIRST_HOME
from tests.support.races import eventually, play, refused
from tests.support.ratings import rating_of, set_rating, stock_contests


@pytest.fixture(autouse=True)
def no_gathering(monkeypatch):
    monkeypatch.setattr("impatience.matching.model.GATHER_MS", 0)


async def queue(*clients):
    for client in clients:
        assert (await client.request("queue", variant=GAME))["type"] == "queued"


async def match_of(client):
    return await client.until(lambda room: room["kind"] == "match")


def racers(room):
    return {line["player"] for line in room["players"]}


async def tickets(server):
    return await server.node.stores.queue.survey("test")


async def running_match(servers, clients):
    await stock_contests(servers[0])
    await queue(*clients)
    for client in clients:
        await client.phase("countdown")
    for server in servers:
        server.skip(5)
    for client in clients:
        await client.phase("running")


async def test_two_on_different_nodes_get_a_rated_race_that_starts_by_itself(start_server):
    nodes = [await start_server(), await start_server()]
    ada, bo = clients = [await node.client() for node in nodes]
    await running_match(nodes, clients)
    settings = {"rated": True, "grade": "contest", "spectators": "fair", "undo": "safe"}
    assert settings.items() <= ada.room["settings"].items()
    assert (ada.room["host"], ada.room["seed"], ada.room["race"]) == ("", None, bo.room["race"])

    await play(ada, TO_FIRST_HOME)
    await bo.move("draw")
    await bo.request("leave")
    await ada.finish()
    assert (await ada.phase("finished"))["step"] is None
    assert [(await rating_of(nodes[0], each.player))["rating"] for each in clients] == [1599, 1401]

    first = ada.room["code"]
    assert (await ada.request("queue", variant=GAME))["rating"]["rating"] == 1599
    await queue(bo)
    assert racers(await ada.until(lambda room: room["code"] != first)) == {ada.player, bo.player}


@pytest.mark.parametrize("on_cluster", [False, True])
async def test_a_crowd_is_seated_exactly_once_each(start_server, shared_redis, cluster_url, on_cluster):
    nodes = [await start_server(cluster_url if on_cluster else shared_redis.url) for _ in range(2)]
    clients = [await nodes[number % 2].client() for number in range(24)]
    await asyncio.gather(*map(queue, clients))

    async def all_but_one_are_seated():
        return sum(not client.room for client in clients) == len(await tickets(nodes[0])) <= 1

    await eventually(all_but_one_are_seated)
    rooms = {client.room["code"]: racers(client.room) for client in clients if client.room}
    seats = Counter(player for players in rooms.values() for player in players)
    assert seats == Counter(client.player for client in clients if client.room)
    assert all(2 <= len(players) <= 4 for players in rooms.values())


async def test_people_near_in_rating_meet_first_and_the_rest_in_time(server):
    ada, bo, cy, di = clients = [await server.client() for _ in range(4)]
    for client, rating in zip(clients, (1500, 21_000, 1560, 41_000), strict=True):
        await set_rating(server, client, rating)
    await queue(*clients)
    assert racers(await match_of(ada)) == {ada.player, cy.player}
    assert not bo.room
    server.skip(500)
    assert racers(await match_of(bo)) == {bo.player, di.player}


@pytest.mark.parametrize("way_out", ["unqueue", "close", "forget", "create"])
async def test_whoever_has_gone_is_not_matched(server, way_out):
    gone, ada, bo = [await server.client() for _ in range(3)]
    await queue(gone)
    if way_out == "close":
        await gone.close()
    elif way_out == "create":
        await gone.create(GAME)
        assert (await gone.receive("unqueued"))["reason"] == "entered"
    else:
        await gone.request(way_out)
    await eventually(lambda: not server.node.queue.waiting())
    await queue(ada, bo)
    assert racers(await match_of(ada)) == {ada.player, bo.player}


async def test_a_waiter_whose_link_has_gone_silent_is_dropped(server, monkeypatch):
    monkeypatch.setattr("impatience.matching.queue.PING_SECONDS", 0.2)
    ada = await server.client()
    await queue(ada)
    ada._socket.transport.pause_reading()
    await eventually(lambda: not server.node.queue.waiting(), patience=15)  # Sooner than the usual ping.
    ada._socket.transport.resume_reading()


async def test_the_tickets_of_a_node_that_has_died_are_dropped(server):
    ada, bo = await server.client(), await server.client()
    await server.node.stores.queue.enter(Ticket("dead", "id", "0" * 16, GAME, 1500, server.now()))
    server.skip(2.1)
    await queue(ada, bo)
    assert racers(await match_of(ada)) == {ada.player, bo.player}


async def test_a_second_device_takes_over_the_wait_and_is_never_its_own_opponent(server, start_server):
    laptop, bo = await server.client(), await server.client()
    phone = await (await start_server()).client(token=laptop.token)
    await queue(laptop, phone)
    assert (await laptop.receive("unqueued"))["reason"] == "elsewhere"
    await queue(bo)
    assert len((await match_of(phone))["players"]) == 2
    assert not laptop.room


async def test_someone_in_a_match_is_led_back_to_it_and_to_no_other(server):
    ada, bo, cy = [await server.client() for _ in range(3)]
    await running_match([server], [ada, bo])
    await ada.close()
    phone = await server.client(token=ada.token)
    await queue(cy, phone)
    assert (await match_of(phone))["race"] == bo.room["race"]
    assert list(await tickets(server)) == [cy.player]

    await phone.request("finish", race=bo.room["race"])
    await queue(phone)
    assert racers(await match_of(cy)) == {ada.player, cy.player}


async def test_an_unqueue_that_crosses_the_room_gives_up_the_seat_but_never_a_run(server):
    ada, bo = await server.client(), await server.client()
    await queue(ada, bo)
    for client in (ada, bo):
        await match_of(client)
    await bo.request("unqueue")
    assert [(await each.receive("left"))["reason"] for each in (ada, bo)] == ["called_off", "left"]

    cy, di = clients = [await server.client(), await server.client()]
    await running_match([server], clients)
    await cy.request("unqueue")
    assert [line["status"] for line in (await di.sync())["players"]] == ["playing"] * 2


async def test_giving_up_an_old_wait_takes_no_seat_from_a_player_who_has_come_back(
    server, start_server, monkeypatch
):
    stalled = await start_server()
    monkeypatch.setattr(stalled.node.queue, "_advance", lambda *_: None)
    bo, old = await server.client(), await stalled.client()
    await queue(bo, old)
    await match_of(bo)
    new = await server.client(token=old.token)
    await queue(new)
    await match_of(new)
    await old.request("unqueue")
    assert racers(await bo.sync()) == {bo.player, new.player}


async def test_a_match_whose_node_died_before_opening_its_room_is_made_again(server, monkeypatch):
    failed = []

    async def die(*args):
        failed.append(args)
        raise StoreError("The node has died.")

    ada, bo = await server.client(), await server.client()
    with monkeypatch.context() as patch:
        patch.setattr(server.node.rooms, "convene", die)
        await queue(ada, bo)
        await eventually(lambda: failed)
    server.skip(5)
    assert racers(await match_of(ada)) == {ada.player, bo.player}


async def test_a_ticket_that_redis_has_lost_is_put_back(server, shared_redis):
    ada, bo = await server.client(), await server.client()
    await queue(ada)
    assert shared_redis.command("DEL", server.node.stores.database.keys.name("queue", "tickets"))
    await queue(bo)
    assert racers(await match_of(bo)) == {ada.player, bo.player}


async def test_a_program_and_an_unknown_game_are_refused(server):
    with refused("not_allowed", "program"):
        await queue(await server.client(bot=True))
    with refused("bad_message"):
        await (await server.client()).request("queue", variant="chess")


async def test_a_deleted_player_leaves_nothing_in_the_queue(server, shared_redis):
    ada, bo = await server.client(), await server.client()
    await queue(ada, bo)
    await match_of(ada)
    await ada.request("forget")
    assert shared_redis.command("KEYS", f"*{ada.player}*") == []


async def test_the_crowd_is_counted_across_nodes(start_server):
    nodes = [await start_server(), await start_server()]
    fan, ada, bo, cy = [await node.client() for node in nodes * 2]
    assert (await fan.request("follow_crowd"))["playing"] == 0
    await running_match(nodes, [ada, bo])
    await queue(cy)
    await fan.receive("crowd", playing=2, waiting={GAME: 1})
    await nodes[1].stop()
    await fan.receive("crowd", playing=1, waiting={})
