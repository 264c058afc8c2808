"""Numbered actions, and what is refused."""

import asyncio
import json

import pytest
from hypothesis import Phase, given, settings
from websockets.asyncio.client import connect

from impatience.client import ClosedError
from tests.support.fuzz import MESSAGES, damaged
from tests.support.races import WIN, lobby, play, race, refusal, refused


async def test_an_action_sent_again_gets_the_same_ack_and_has_no_second_effect(server):
    ada, _ = await race(server)
    first, second = await play(ada, ["draw", "draw"])
    for ack in (first, second, first):
        await ada.send("move", race=ack["race"], seq=ack["seq"], moves=[" DRAW "])
        assert await ada.receive("ack") == ack
    assert (await ada.sync())["board"]["waste"] == [first["card"], second["card"]]


async def test_the_winning_move_can_be_sent_again_after_the_race(server):
    (ada,) = await race(server, 1)
    acks = await play(ada, WIN["moves"])
    await ada.phase("finished")
    await ada.send("move", race=ada.room["race"], seq=len(acks), moves=WIN["moves"][-1:])
    assert await ada.receive("ack") == acks[-1]


async def test_accepted_actions_can_be_sent_again_after_a_rematch(server):
    (ada,) = await race(server, 1, undo="free")
    old, draw = ada.room["race"], ("move", ["draw"])
    actions = [draw, draw, ("undo", []), draw, ("restart", []), ("move", ["t2>f"]), draw]

    async def acks():
        for seq, (kind, moves) in enumerate(actions, 1):
            await ada.send(kind, race=old, seq=seq, moves=moves)
        return [await ada.receive("ack") for _ in actions]

    first = await acks()
    await ada.finish()
    await ada.phase("finished")
    await ada.send("rematch", race=old, same=True)
    await ada.phase("lobby")
    await ada.start()
    assert await acks() == first
    for seq in (3, len(actions) + 1):
        assert (await refusal(ada, "move", race=old, seq=seq, moves=["draw"]))["code"] == "not_allowed"
    assert (await ada.sync())["board"]["seq"] == 0


async def test_actions_may_be_sent_without_waiting(server):
    ada, _ = await race(server)
    for seq, move in enumerate(WIN["moves"], 1):
        await ada.send("move", race=ada.room["race"], seq=seq, moves=[move])
    assert [(await ada.receive("ack"))["seq"] for _ in WIN["moves"]] == list(range(1, len(WIN["moves"]) + 1))


async def test_play_goes_on_after_a_refusal_with_more_in_flight(server):
    ada, _ = await race(server)
    for seq, move in enumerate(["t2>f", "t0>f", "draw", "draw"], 1):
        await ada.send("move", race=ada.room["race"], seq=seq, moves=[move])
    await ada.receive("ack", seq=1)
    errors = [await ada.receive("error") for _ in range(3)]
    assert [(error["seq"], error["code"]) for error in errors] == [
        (2, "illegal_move"),
        (3, "out_of_order"),
        (4, "out_of_order"),
    ]
    assert (await ada.sync())["board"]["stock"] == 12
    assert (await ada.move("draw"))["seq"] == 2


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"moves": ["t3>t2x2", "t0>f"]}, "illegal_move", "can only go home on"),
        ({"moves": ["draw", "w>f"]}, "bad_message", "alone"),
        ({"moves": ["t3>t2x2", "draw"]}, "bad_message", "alone"),
        ({"moves": ["undo"]}, "bad_message", "is not a move"),
        ({"moves": ["draw draw"]}, "bad_message", "is not a move"),
        ({"moves": []}, "bad_message", '"moves" is wrong'),
        ({"moves": "draw"}, "bad_message", '"moves" is wrong'),
        ({"seq": 0}, "bad_message", '"seq" is wrong'),
        ({"seq": 1}, "out_of_order", "a different one"),
        ({"seq": 3}, "out_of_order", "Expected action 2"),
        ({"race": "another"}, "not_allowed", "current race"),
    ],
)
async def test_a_refused_action_changes_nothing(server, fields, code, words):
    ada, _ = await race(server)
    await ada.move("t2>f")
    before = (await ada.sync())["board"]
    action = {"race": ada.room["race"], "seq": 2, "moves": ["draw"]} | fields
    error = await refusal(ada, "move", **action)
    assert (error["code"], error["seq"], error["re"]) == (code, action["seq"], "move")
    assert words in error["message"]
    assert (await ada.sync())["board"] == before


async def test_one_undo_takes_back_one_action_and_brings_the_board(server):
    ada, _ = await race(server)
    dealt = ada.room["board"]
    await ada.move(*WIN["moves"][:5])
    await ada.undo()
    assert ada.room["board"] == dealt | {"seq": 2}


async def test_an_ended_run_takes_no_more_actions(server):
    ada, _ = await race(server)
    await ada.finish()
    with refused("not_allowed", "has ended"):
        await ada.move("draw")


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("", "not valid JSON"),
        ("{'type': 'hello'}", "not valid JSON"),
        ('{"type": "hello", "protocol": 1, "name": "\\ud800"}', "not valid JSON"),
        ("[]", "JSON object"),
        ("{}", "JSON object"),
        ('{"type": "shout"}', "no message of type 'shout'"),
        ('{"type": "hello"}', 'needs "protocol"'),
        ('{"type": "hello", "protocol": 2}', '"protocol" is wrong'),
        ('{"type": "create", "variant": "big-forty"}', '"hello" first'),
        ('{"type": "create", "variant": "spider"}', "no game called 'spider'"),
        ('{"type": "create", "variant": "big-forty", "time_limit": NaN}', '"time_limit" is wrong'),
        (b'{"type": "hello", "protocol": 1}', "text frames"),
    ],
)
async def test_a_malformed_message_is_explained_and_the_connection_stays(server, frame, words):
    async with connect(server.ws_url) as socket:
        await socket.send(frame)
        error = json.loads(await socket.recv())
        assert (error["type"], error["code"]) == ("error", "bad_message")
        assert words in error["message"]
        await socket.send('{"type": "hello", "protocol": 1, "from": "the future"}')
        assert json.loads(await socket.recv())["type"] == "welcome"


async def test_no_damaged_message_upsets_the_server_or_another_racer(start_server):
    messages = []
    settings(max_examples=300, phases=[Phase.generate])(
        given(damaged(MESSAGES))(lambda message: messages.append(message))
    )()
    server = await start_server(rate_limits=False)
    ada, bo = await race(server)
    async with connect(server.ws_url, max_queue=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": bo.token}))
        for message in messages:
            await socket.send(json.dumps({"type": "join", "code": ada.room["code"]}))
            await socket.send(json.dumps(message).replace('"race": "x"', f'"race": "{ada.room["race"]}"'))
        await socket.send('{"type": "ping"}')
        while (reply := json.loads(await socket.recv()))["type"] != "pong":
            assert reply.get("code") != "unavailable"
    assert (await play(ada, WIN["moves"]))[-1]["seq"] == len(WIN["moves"])


async def test_a_draw_whose_ack_was_lost_is_made_once(server):
    ada, bo = await race(server)
    draw = {"race": ada.room["race"], "seq": 1, "moves": ["draw"]}
    await ada.send("move", **draw)
    await bo.receive("progress", stock=11)
    await ada.reconnect()
    await ada.send("move", **draw)
    ack = await ada.receive("ack")
    board = (await ada.sync())["board"]
    assert (board["waste"], board["stock"]) == ([ack["card"]], 11)


@pytest.mark.parametrize("nodes", [1, 2])
async def test_a_new_socket_takes_the_seat_and_the_old_one_is_told(start_server, nodes):
    servers = [await start_server() for _ in range(nodes)]
    old, bo = await race(servers[0])
    await old.move("draw")
    new = await servers[-1].client(token=old.token)
    assert (await new.join(old.room["code"]))["board"]["seq"] == 1
    with pytest.raises(ClosedError) as closed:
        await old.receive("nothing more")
    assert closed.value.code == 4001
    await new.move("draw")
    await bo.receive("progress", stock=10)
    assert all(line["connected"] for line in (await bo.sync())["players"])


async def test_of_many_sockets_racing_for_one_seat_exactly_one_keeps_it(start_server):
    servers = [await start_server(), await start_server()]
    (first,) = await lobby(servers[0], 1)
    tabs = [await servers[index % 2].client(token=first.token) for index in range(6)]
    for tab in tabs:
        await tab.send("join", code=first.room["code"])
    waits = {asyncio.create_task(tab.receive("nothing")): tab for tab in (first, *tabs)}
    while len(waits) > 1:
        for wait in (await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED))[0]:
            assert wait.exception().code == 4001
            del waits[wait]
    ((wait, survivor),) = waits.items()
    wait.cancel()
    assert (await survivor.start())["players"][0]["connected"]
