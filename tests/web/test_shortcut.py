"""However a client's bytes are cut up, the shortcut and the library agree on the messages and their order."""

import json
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from impatience.gateway.shortcut import Shortcut
from tests.support.races import WIN, play, race


def masked(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.fixture
def taken(monkeypatch):
    """Whether the shortcut took each payload that it was offered."""
    answers, offer = [], Shortcut.offer
    monkeypatch.setattr(
        Shortcut, "offer", lambda self, payload: answers.append(offer(self, payload)) or answers[-1]
    )
    return answers


@pytest.fixture
async def seat(server, taken):
    """A bare socket in a running race, the server's end of it, and a maker of moves."""
    (ada,) = await race(server, 1)
    async with connect(server.ws_url, max_queue=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": ada.token}))
        await socket.send(json.dumps({"type": "join", "code": ada.room["code"]}))
        await next_of(socket, "room")
        far_end = server.node.rooms.held[ada.room["code"]].audience.seated[ada.player].outbox._socket

        def move(seq, text):
            return json.dumps(
                {"type": "move", "race": ada.room["race"], "seq": seq, "moves": [text]}
            ).encode()

        yield socket, far_end, move


async def next_of(socket, *kinds):
    while (message := json.loads(await socket.recv()))["type"] not in kinds:
        pass
    return message


@pytest.mark.parametrize("seed", range(3))
async def test_any_mix_of_reads_is_answered_in_order(seat, taken, seed):
    (socket, far_end, move), chance, answers = seat, Random(seed), []
    for seq, text in enumerate(WIN["moves"], 1):
        payload = move(seq, text)
        whole, cut = masked(Opcode.TEXT, payload), chance.randrange(1, len(payload))
        for read in chance.choice(
            [
                *[[whole]] * 4,
                [whole[:cut], whole[cut:]],
                [masked(Opcode.PING, b"") + whole],
                [masked(Opcode.TEXT, payload.ljust(200))],
                [masked(Opcode.TEXT, payload[:cut], fin=False), masked(Opcode.CONT, payload[cut:])],
            ]
        ):
            far_end.data_received(read)
        while len(answers) < seq and (chance.random() < 0.7 or seq == len(WIN["moves"])):
            answers.append(await next_of(socket, "ack", "error"))
    assert [(answer["type"], answer["seq"]) for answer in answers] == [
        ("ack", seq + 1) for seq in range(len(WIN["moves"]))
    ]
    assert sum(taken) > 10


async def test_the_middle_of_a_frame_is_never_taken_for_a_move(seat, taken):
    socket, far_end, move = seat
    lookalike = masked(Opcode.TEXT, move(1, "draw"))
    far_end.data_received(masked(Opcode.BINARY, lookalike)[:6])
    far_end.data_received(lookalike)
    assert (await next_of(socket, "ack", "error"))["code"] == "bad_message"
    assert not any(taken)


async def test_moves_on_the_shortcut_count_against_the_rate_limit(start_server, taken):
    (ada,) = await race(await start_server(message_burst=5, messages_per_second=0.001), 1)
    answers = await play(ada, ["draw", "draw"])
    await ada.send("move", race=ada.room["race"], seq=3, moves=["draw"])
    assert ((await ada.receive("error"))["code"], sum(taken)) == ("rate_limited", len(answers))
