"""Each limit, from both of its sides."""

import asyncio
import json
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from impatience.client import ClosedError
from tests.support.cases import win
from tests.support.races import WIN, eventually, lobby, play, race, refusal, refused

HELLO = '{"type": "hello", "protocol": 1}'


async def answer(link, frame):
    await link.send(frame)
    return json.loads(await link.recv())


async def handshake_status(server, **options):
    try:
        async with connect(server.ws_url, **options):
            return 101
    except InvalidStatus as error:
        return error.response.status_code


async def test_frame_size(start_server):
    server = await start_server(max_frame_bytes=500)
    async with connect(server.ws_url) as link:
        assert (await answer(link, HELLO.ljust(500)))["type"] == "welcome"
        with pytest.raises(ConnectionClosed):
            await answer(link, HELLO.ljust(501))
    assert link.close_code == 1009


async def test_nesting(start_server):
    server = await start_server(max_nesting=3)
    async with connect(server.ws_url) as link:
        await answer(link, HELLO)
        assert (await answer(link, '{"type": "ping", "x": [[1], [2], {"y": "[[\\"[{"}]}'))["type"] == "pong"
        assert "nested more than 3" in (await answer(link, '{"type": "ping", "x": [[[1]]]}'))["message"]
        assert "nested more than 3" in (await answer(link, "[" * 16_000))["message"]


async def test_moves_in_an_action(start_server):
    ada, _ = await race(await start_server(max_action_moves=5))
    with refused("bad_message", "at most 5 moves"):
        await ada.move(*WIN["moves"][:6])
    assert (await ada.move(*WIN["moves"][:5]))["seq"] == 1


async def test_actions_in_a_run(start_server):
    (ada,) = await race(await start_server(max_run_actions=3), 1)
    await play(ada, ["draw"] * 3)
    with refused("rate_limited", "at most 3 actions"):
        await ada.move("draw")
    await ada.finish()
    await ada.phase("finished")


async def test_moves_in_a_run(start_server):
    (ada,) = await race(await start_server(max_run_moves=6), 1)
    await ada.move(*WIN["moves"][:4])
    with refused("rate_limited", "at most 6 moves"):
        await ada.move(*WIN["moves"][4:7])
    assert (await ada.move(*WIN["moves"][4:6]))["seq"] == 2


@pytest.mark.parametrize(("rate_limits", "last"), [(True, "rate_limited"), (False, None)])
async def test_message_rate(start_server, rate_limits, last):
    server = await start_server(message_burst=5, messages_per_second=0.001, rate_limits=rate_limits)
    async with connect(server.ws_url) as link:
        answers = [await answer(link, frame) for frame in (HELLO, *['{"type": "ping", "seq": 9}'] * 5)]
    assert [reply.get("code") for reply in answers] == [None] * 5 + [last]


async def test_the_message_allowance_comes_back(start_server):
    ada = await (await start_server(message_burst=1, messages_per_second=20)).client()

    async def is_answered():
        await ada.send("ping")
        return (await ada.receive())["type"] == "pong"

    for _ in range(3):
        assert await eventually(is_answered)


async def test_large_answers_use_up_the_allowances_sooner(start_server):
    server = await start_server(message_burst=40, messages_per_second=0.001, requests_per_minute=4)
    racers = await race(server, 32, "forty-thieves-4")
    with refused("rate_limited"):
        for _ in range(25):
            await racers[1].sync()
    await racers[0].finish()
    await racers[0].send("call_time", race=racers[0].room["race"])
    await racers[0].until(lambda room: room["time_called"])
    server.skip(60)
    path = f"/api/races/{(await racers[0].phase('finished'))['race']}"
    assert [(await server.get(path)).status for _ in range(3)] == [200, 200, 429]


async def test_time_to_say_hello(start_server):
    server = await start_server(hello_seconds=1.5)
    prompt = await server.client()
    async with connect(server.ws_url) as silent:
        await silent.wait_closed()
    assert (silent.close_code, silent.close_reason) == (1008, "No hello came in time.")
    await prompt.send("ping")
    await prompt.receive("pong")


@pytest.mark.parametrize(("setting", "status"), [("max_connections", 503), ("connections_per_address", 429)])
async def test_connections(start_server, setting, status):
    server = await start_server(**{setting: 2})
    first, _ = await server.client(), await server.client()
    assert await handshake_status(server) == status
    assert (await server.get("/healthz")).status == 200
    await first.close()

    async def is_let_in():
        return await handshake_status(server) == 101

    await eventually(is_let_in)


async def test_new_identities(start_server):
    server = await start_server(identities_per_hour=2)
    ada, _ = await server.client(), await server.client()
    with refused("rate_limited", "new players"):
        await server.client()
    assert (await server.client(token=ada.token)).player == ada.player


async def test_new_rooms(start_server):
    ada = await (await start_server(rooms_per_hour=2)).client()
    for _ in range(2):
        await ada.create("big-forty", grade="any")
    with refused("rate_limited", "rooms"):
        await ada.create("big-forty", grade="any")


async def test_wrong_codes_end_the_guessing_but_not_the_play(start_server):
    server = await start_server(wrong_codes_per_hour=2)
    (ada,) = await lobby(server, 1)
    guesser = await server.client()
    for guess in (guesser.join, guesser.watch):
        await guesser.watch(ada.room["code"])
        with refused("no_such_room"):
            await guess("CCCCCCCC")
    for code in ("CCCCCC", ada.room["code"]):
        with refused("rate_limited", "wrong codes"):
            await guesser.join(code)
    await ada.reconnect()
    assert (await ada.start())["phase"] == "running"


async def test_chat_length_and_rate(start_server):
    (ada,) = await lobby(await start_server(chats_per_minute=1), 1)
    assert (await refusal(ada, "chat", text="x" * 201))["code"] == "bad_message"
    for _ in range(8):
        await ada.send("chat", text="x" * 200)
        await ada.receive("chat")
    assert (await refusal(ada, "chat", text="x"))["code"] == "rate_limited"


async def test_api_requests(start_server):
    server = await start_server(requests_per_minute=2)
    paths = ["/api/variants"] * 3 + ["/", "/healthz"]
    assert [(await server.get(path)).status for path in paths] == [200, 200, 429, 200, 200]


async def test_a_client_that_stops_reading_is_dropped_and_one_that_reads_is_not(start_server):
    server = await start_server(max_backlog_bytes=20_000, rate_limits=False)
    ada, bo = await race(server)
    reader = await server.client()
    await reader.watch(ada.room["code"])
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    stalled = await connect(server.ws_url, sock=narrow)
    await answer(stalled, HELLO)
    await answer(stalled, json.dumps({"type": "watch", "code": ada.room["code"]}))
    stalled.transport.pause_reading()
    crowd = server.node.rooms.held[ada.room["code"]].broadcaster.spectators
    for member in crowd:  # Or the kernel would soak up megabytes first.
        member.session.socket._transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
        )

    for _ in range(2000):
        await ada.send("chat", text="♠" * 200)
        await bo.receive("chat")
        if len(crowd) == 1:
            break
        await asyncio.sleep(0.005)
    stalled.transport.abort()
    assert [member.player for member in crowd] == [reader.player]
    await bo.move("draw")
    await reader.receive("board", player=bo.player)
    assert b"impatience_dropped_total 1.0" in (await server.get("/metrics")).body


async def test_queued_reviews(start_server):
    server = await start_server(max_queued_reviews=1)
    ada, bo = await race(server)
    await ada.finish()
    await bo.finish()
    room = await ada.phase("finished")
    for client in (ada, bo):
        await client.send("review", race=room["race"])
    answers = await asyncio.gather(ada.receive("review"), bo.receive("review"), return_exceptions=True)
    assert sorted(getattr(one, "code", "answered") for one in answers) == ["answered", "rate_limited"]
    for client in (ada, bo):
        await client.send("review", race=room["race"])
        await client.receive("review")


async def test_queued_hints(start_server):
    server = await start_server(max_queued_hints=1)
    players = [(await race(server, 1, solo=True))[0] for _ in range(2)]
    for client in players:
        await client.send("hint", race=client.room["race"])
    answers = await asyncio.gather(*(client.receive("hint") for client in players), return_exceptions=True)
    assert sorted(getattr(one, "code", "answered") for one in answers) == ["answered", "rate_limited"]


async def test_thirty_fast_friends_behind_one_address_meet_no_default_limit(server):
    friends = await race(server, 30, "forty-thieves-4")
    moves = win("forty-thieves-4")["moves"]
    last_draw = len(moves) - moves[::-1].index("draw")
    for friend in friends:
        with refused("no_such_room"):
            await friend.join("CCCCCC")
        await friend.reconnect()
        assert (await server.get("/api/rooms")).status == 200
    await play(friends[0], moves[:last_draw])
    await friends[0].move(*moves[last_draw:])
    await friends[1].receive("progress", status="won")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "second_is_let_in"),
    [
        ("", ("192.0.2.1", "192.0.2.2"), False),
        ("127.0.0.1", ("192.0.2.1", "192.0.2.2"), True),
        ("127.0.0.1", ("192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9"), False),
        ("127.0.0.1, 192.0.2.8/29", ("192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9"), True),
        ("127.0.0.1", ("2001:db8::1", "2001:db8::2"), False),
        ("127.0.0.1", ("nonsense", "other nonsense"), False),
    ],
)
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(
    start_server, proxies, forwarded, second_is_let_in
):
    server = await start_server(connections_per_address=1, trusted_proxies=proxies)
    first, second = ({"additional_headers": {"X-Forwarded-For": header}} for header in forwarded)
    async with connect(server.ws_url, **first):
        assert await handshake_status(server, **second) == (101 if second_is_let_in else 429)


async def test_only_our_own_pages_may_connect(start_server):
    server = await start_server(allowed_origins="HTTPS://Friend.example/", public_url="https://play.example")
    welcome = [None, server.url, "https://friend.example", "https://play.example"]
    unwelcome = [
        "https://other.example",
        "null",
        "http://127.0.0.1:1",
        "https://friend.example.other.example",
    ]
    assert [await handshake_status(server, origin=origin) for origin in welcome + unwelcome] == [101] * 4 + [
        403
    ] * 4


async def test_a_stopping_node_closes_with_1012_even_if_someone_will_not_answer(start_server):
    server = await start_server(drain_seconds=0.3)
    ada, deaf = await server.client(), await connect(server.ws_url)
    deaf.transport.pause_reading()
    await server.stop()
    deaf.transport.abort()
    with pytest.raises(ClosedError) as closed:
        await ada.receive()
    assert closed.value.code == 1012
