"""Whole races, over real sockets and a real Redis."""

import asyncio

import pytest

from impatience.engine import VARIANTS, commitment, deal, read_records, replay
from tests.support.cases import win
from tests.support.races import WIN, lobby, play, race, racer, refused


@pytest.mark.parametrize("variant", ["big-forty", "forty-thieves-4"])
async def test_two_friends_race_to_a_win(server, variant):
    case = win(variant)
    ada, bo = await lobby(server, variant=variant)
    await ada.ready()
    await bo.ready()
    rooms = [await client.phase("running") for client in (ada, bo)]
    dealt = deal(variant, case["seed"])
    assert rooms[0]["board"] == rooms[1]["board"]
    assert rooms[0]["board"]["tableau"] == [list(pile) for pile in dealt.tableau]
    assert (rooms[0]["seed"], rooms[0]["commitment"]) == (None, commitment(case["seed"]))

    acks, _ = await asyncio.gather(play(ada, case["moves"]), play(bo, case["moves"][:-1]))
    assert [ack["card"] for ack in acks if "card" in ack] == list(dealt.stock)
    await bo.receive("progress", player=ada.player, status="won", home=VARIANTS[variant].cards)
    server.skip(1)
    await bo.move(case["moves"][-1])

    room = await ada.phase("finished")
    assert room["seed"] == case["seed"]
    assert [(line["status"], line["place"], line["wins"]) for line in room["players"]] == [
        ("won", 1, 1),
        ("won", 2, 0),
    ]
    record = await server.get(f"/api/races/{room['race']}")
    assert [line["moves"] for line in record.json["players"]] == [case["moves"]] * 2
    assert [replay(one).game.status for _, one in read_records(record.body)] == ["won", "won"]


async def test_each_phase_is_announced_and_the_cards_come_last(server):
    ada, _ = await lobby(server, countdown=30)
    await ada.send("start")
    countdown = await ada.receive("room", phase="countdown")
    assert countdown["board"] is None
    assert 29_000 < countdown["starts_at"] - countdown["now"] <= 30_000
    with refused("not_allowed", "not started"):
        await ada.move("draw")
    server.skip(30)
    running = await ada.receive("room", phase="running")
    assert running["ends_at"] - running["starts_at"] == 600_000


async def test_the_time_limit_ranks_a_race_that_nobody_won(server):
    ada, bo, cy = await race(server, 3, time_limit=60)
    await play(bo, WIN["moves"][:5])
    server.skip(5)
    await play(ada, WIN["moves"][:5])
    await ada.undo()
    server.skip(60)
    with refused("not_allowed"):
        await cy.move(WIN["moves"][0])
    room = await cy.phase("finished")
    assert [(line["place"], line["home"], line["status"]) for line in room["players"]] == [
        (2, 2, "finished"),
        (1, 2, "finished"),
        (3, 0, "finished"),
    ]
    assert 5000 <= racer(room, ada)["time_ms"] < 60_000


async def test_progress_tells_counts_to_the_others_only(server):
    ada, bo = await race(server)
    await play(ada, ["t2>f", "draw"])
    progress = await bo.receive("progress", seq=2)
    assert progress == {
        "type": "progress",
        "race": ada.room["race"],
        "player": ada.player,
        "seq": 2,
        "home": 1,
        "best": 1,
        "stock": 11,
        "status": "playing",
    }
    await bo.move("draw")
    assert (await ada.receive("progress"))["player"] == bo.player


async def test_solo_play_has_free_undo_no_clock_and_no_company(server):
    ada, bo = await server.client(), await server.client()
    room = await ada.create("big-forty", solo=True, grade="any")
    assert (room["settings"]["undo"], room["settings"]["time_limit"]) == ("free", None)
    with refused("not_allowed") as error:
        await bo.join(room["code"])
    assert error.value.reason == "solo"
    dealt = (await ada.start())["board"]
    await play(ada, ["draw", "draw"])
    await ada.restart()
    assert ada.room["board"] == dealt | {"seq": 3}


async def test_leaving_a_solo_game_in_its_countdown_ends_the_run(server):
    (ada,) = await lobby(server, 1, solo=True, countdown=30)
    code = ada.room["code"]
    await ada.send("start")
    await ada.phase("countdown")
    await ada.send("leave")
    await ada.receive("left")
    await ada.join(code)
    server.skip(30)
    room = await ada.until(lambda room: room["phase"] != "countdown")
    assert racer(room, ada)["status"] == "finished"
    await ada.phase("finished")


async def test_a_refused_rematch_stores_nothing(server, shared_redis, key_prefix):
    ada, _ = await race(server)
    with refused("not_allowed", "not over"):
        await ada.rematch()
    assert len(shared_redis.command("KEYS", f"{key_prefix}:{{race:*")) == 1


async def test_a_client_that_asks_second_gets_the_rematch_that_is_open(server):
    ada, bo = await race(server)
    await ada.finish()
    await bo.finish()
    await ada.phase("finished")
    opened = await ada.rematch()
    await bo.phase("lobby")
    assert (await bo.rematch())["race"] == opened["race"]


async def test_three_rematches_at_once_open_one_race(start_server):
    servers = [await start_server(), await start_server()]
    clients = await race(servers, 3)
    first = clients[0].room
    await clients[1].move("t2>f")
    for client in clients:
        await client.finish()
    for client in clients:
        await client.phase("finished")
    for client in clients:
        await client.send("rematch", race=first["race"])
    rooms = [await client.until(lambda room: room["round"] == 2 and room["commitment"]) for client in clients]
    assert {(room["code"], room["race"], room["phase"]) for room in rooms} == {
        (first["code"], rooms[0]["race"], "lobby")
    }
    room = await clients[0].sync()
    assert [(line["status"], line["wins"]) for line in room["players"]] == [
        ("waiting", 0),
        ("waiting", 1),
        ("waiting", 0),
    ]
    assert (room["round"], room["deal"]) == (2, "proved")
    assert room["commitment"] != first["commitment"]
    assert (await servers[0].get(f"/api/races/{room['race']}")).status == 403


async def test_a_rematch_opens_with_its_own_commitment(server):
    (ada,) = await race(server, 1, grade="any")
    await ada.finish()
    first = await ada.phase("finished")
    await ada.send("rematch", race=first["race"])
    assert (await ada.receive("room", round=2))["commitment"] not in (None, first["commitment"])


@pytest.mark.parametrize("guest_first", [False, True])
async def test_the_host_can_replay_the_deal_as_a_known_one(server, guest_first):
    ada, bo = await race(server, grade="any")
    first = ada.room
    await ada.finish()
    await bo.finish()
    await bo.phase("finished")
    with refused("not_allowed", "Only the host"):
        await bo.rematch(same=True)
    if guest_first:
        await bo.rematch()
    await ada.send("rematch", race=first["race"], same=True)
    room = await ada.until(lambda room: room["deal"] == "known")
    assert (room["round"], room["commitment"], room["seed"]) == (2, first["commitment"], None)
