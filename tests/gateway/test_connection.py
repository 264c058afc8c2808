"""A socket: however a client's bytes are cut up, its messages are answered alike, and in order."""

import asyncio
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from impatience.gateway.frame_reader import FrameReader
from tests.support.races import WIN, eventually, play, race, racer

HELLO = '{"type": "hello", "protocol": 1}'


def masked(opcode, payload, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.fixture
async def seat(server):
    """A bare socket in a running race, the server's end of it, and the race's id."""
    (ada,) = await race(server, 1)
    async with connect(server.ws_url, max_queue=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "token": ada.token}))
        await socket.send(json.dumps({"type": "join", "code": ada.room["code"]}))
        await next_of(socket, "room")
        member = server.node.rooms.held[ada.room["code"]].broadcaster.seated[ada.player]
        yield socket, member.session.socket, ada.room["race"]


async def next_of(socket, *kinds):
    while (message := json.loads(await socket.recv()))["type"] not in kinds:
        pass
    return message


PAYLOADS = st.binary(max_size=140) | st.sampled_from([b"x" * 125, b"x" * 126, b"x" * 65_536])
MESSAGES = st.tuples(
    st.sampled_from([Opcode.TEXT, Opcode.BINARY]), st.lists(PAYLOADS, min_size=1, max_size=2)
)


@given(st.lists(MESSAGES, max_size=6), st.lists(st.integers(1, 200), max_size=12))
def test_the_reader_loses_and_reorders_nothing_however_the_bytes_are_cut(messages, cuts):
    frames = [
        Frame(Opcode.CONT if index else opcode, part, fin=index == len(parts) - 1)
        for opcode, parts in messages
        for index, part in enumerate(parts)
    ]
    on_the_wire = [frame.serialize(mask=True) for frame in frames]
    reader, rest, seen = FrameReader(), b"".join(on_the_wire), []
    for size in (*cuts, len(rest)):
        unread, rest = rest[:size], rest[size:]
        while unread:
            unread = reader.read(
                unread, lambda text: seen.append(("text", text)), lambda raw: seen.append(("raw", raw))
            )
    for frame, wire in zip(frames, on_the_wire, strict=True):
        if seen[0][0] == "text":
            assert Frame(Opcode.TEXT, seen.pop(0)[1]) == frame
            continue
        passed_on = b""
        while len(passed_on) < len(wire):
            passed_on += seen.pop(0)[1]
        assert passed_on == wire
    assert seen == []


def test_short_text_frames_skip_the_library_even_when_they_come_together():
    texts, others = [], []
    FrameReader().read(masked(Opcode.TEXT, b"one") + masked(Opcode.TEXT, b"two"), texts.append, others.append)
    assert (texts, others) == ([b"one", b"two"], [])


@pytest.mark.parametrize("seed", range(3))
async def test_any_mix_of_reads_and_field_orders_is_answered_in_order(seat, seed):
    (socket, far_end, race_id), chance, answers = seat, Random(seed), []
    for seq, text in enumerate(WIN["moves"], 1):
        fields = [("type", "move"), ("race", race_id), ("seq", seq), ("moves", [text]), ("id", -seq)]
        payload = json.dumps(dict(chance.sample(fields, len(fields)))).encode()
        whole, cut = masked(Opcode.TEXT, payload), chance.randrange(1, len(payload))
        first, last = masked(Opcode.TEXT, payload[:cut], fin=False), masked(Opcode.CONT, payload[cut:])
        for read in chance.choice(
            [
                *[[whole]] * 4,
                [whole[:cut], whole[cut:]],
                [masked(Opcode.PING, b"") + whole],
                [masked(Opcode.TEXT, payload.ljust(200))],
                [first, masked(Opcode.PING, b""), last],
            ]
        ):
            far_end.data_received(read)
        while len(answers) < seq and (chance.random() < 0.7 or seq == len(WIN["moves"])):
            answers.append(await next_of(socket, "ack", "error"))
    assert [(answer["type"], answer["seq"], answer["reply_to"]) for answer in answers] == [
        ("ack", seq, -seq) for seq in range(1, len(WIN["moves"]) + 1)
    ]


async def test_the_middle_of_a_frame_is_never_taken_for_a_move(seat):
    socket, far_end, race_id = seat
    move = json.dumps({"type": "move", "race": race_id, "seq": 1, "moves": ["draw"]})
    lookalike = masked(Opcode.TEXT, move.encode())
    far_end.data_received(masked(Opcode.BINARY, lookalike)[:6])
    far_end.data_received(lookalike)
    assert (await next_of(socket, "ack", "error"))["key"] == "binary_frame"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (masked(Opcode.TEXT, b"\xff"), 1007),
        (masked(Opcode.TEXT, b"\xff" * 200), 1007),
        (Frame(Opcode.TEXT, b"{}").serialize(mask=False), 1002),
        (masked(Opcode.TEXT, b"{", fin=False) + masked(Opcode.TEXT, b"{}"), 1002),
    ],
    ids=["short, not UTF-8", "long, not UTF-8", "not masked", "a message inside another"],
)
async def test_a_broken_frame_closes_the_socket_with_the_standard_code(server, data, code):
    async with connect(server.ws_url) as socket:
        socket.transport.write(data)
        with pytest.raises(ConnectionClosed):
            await socket.recv()
    assert socket.close_code == code


async def test_moves_count_against_the_rate_limit(start_server):
    (ada,) = await race(await start_server(message_burst=5, messages_per_second=0.001), 1)
    await play(ada, ["draw", "draw"])
    await ada.send("move", race=ada.room["race"], seq=3, moves=["draw"])
    assert (await ada.receive("error"))["code"] == "rate_limited"


async def test_a_long_burst_is_answered_in_full(server):
    async with connect(server.ws_url, max_queue=None) as socket:
        await socket.send(HELLO)
        for number in range(500):
            await socket.send(json.dumps({"type": "ping", "id": number}))
        assert [(await next_of(socket, "pong"))["reply_to"] for _ in range(500)] == list(range(500))


@pytest.mark.parametrize(
    "frame", [masked(Opcode.PING, b""), masked(Opcode.TEXT, b'{"type":"exit"}')], ids=["pings", "messages"]
)
async def test_a_read_full_of_frames_is_taken_in_turns_with_other_connections(server, frame):
    async with connect(server.ws_url, max_queue=None) as flooder:
        await flooder.send(HELLO)
        await flooder.recv()
        (session,) = server.node.gateway.sessions
        other = await server.client()
        session.socket.data_received(frame * 900 + masked(Opcode.TEXT, b'{"type":"ping"}'))
        assert session.socket._unread
        await other.send("ping")
        await other.receive("pong")
        await next_of(flooder, "pong")
        await flooder.send('{"type": "ping"}')
        await next_of(flooder, "pong")


async def test_hanging_up_on_unanswered_messages_frees_no_place_for_another_connection(start_server):
    server = await start_server(connections_per_address=1)
    ada, gateway = await server.client(), server.node.gateway
    (session,), answered = gateway.sessions, asyncio.Event()
    session._current = "a slow request"
    session.finish_after(answered.wait())
    await ada.close()
    await eventually(lambda: session._disconnected)
    with pytest.raises(InvalidStatus):
        await server.client()
    answered.set()
    await eventually(lambda: not gateway.sessions)
    await server.client()


async def test_what_a_client_sent_before_it_hung_up_is_carried_out(server):
    ada, bo = await race(server)
    for seq in range(1, 6):
        await ada.send("move", race=ada.room["race"], seq=seq, moves=["draw"])
    await ada.close()
    assert racer(await bo.until(lambda room: not racer(room, ada)["connected"]), ada)["seq"] == 5


async def test_a_client_that_answers_no_ping_is_dropped_and_one_that_does_is_not(start_server, monkeypatch):
    monkeypatch.setattr("impatience.gateway.connection.PING_SECONDS", 1)
    server = await start_server()
    ada, deaf = await server.client(), await connect(server.ws_url)
    await deaf.send(HELLO)
    await deaf.recv()
    deaf.transport.pause_reading()
    await eventually(lambda: len(server.node.gateway.sessions) == 1)
    deaf.transport.abort()
    await ada.send("ping")
    await ada.receive("pong")


async def test_only_one_address_takes_sockets_and_it_takes_nothing_else(server):
    with pytest.raises(InvalidStatus) as refused:
        await connect(server.ws_url.replace("/ws", "/other"))
    assert json.loads(refused.value.response.body)["key"] == "no_such_route"
    plain = await server.get("/ws")
    assert (plain.status, b"proxy" in plain.body) == (426, True)
    assert server.node.gateway.sessions == set()
