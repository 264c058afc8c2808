"""An address that floods a node waits for its own requests, and nobody else does."""

import asyncio
import time
from functools import partial

import pytest
from websockets.asyncio.client import connect

from impatience.app.http_connection import MAX_HEADERS
from impatience.gateway.limits import Limits
from impatience.gateway.pacing import Intake, Pacer
from impatience.runtime.config import Config
from tests.support.addresses import BEHIND_A_PROXY, ask, at, receive, send, socket_at
from tests.support.races import PATIENCE, race


@pytest.fixture
def pacer():
    limits = Limits(Config())
    limits.connect("someone else")
    return Pacer(limits)


async def heavy_work(_):
    for _ in range(2):
        await asyncio.sleep(0)
        until = time.thread_time() + 0.015
        while time.thread_time() < until:
            pass


async def order_of_turns(pacer, addresses):
    order = []

    async def request(address):
        async def work(_):
            order.append(address)
            await asyncio.sleep(0)

        await pacer.run(address, work)

    await asyncio.gather(*map(request, addresses))
    return "".join(order)


async def test_a_burst_does_not_all_begin_at_once(pacer):
    assert await order_of_turns(pacer, "aaaab") == "abaaa"


async def test_an_address_pays_for_the_time_that_its_work_took(pacer):
    assert await order_of_turns(pacer, "ab") == "ab"
    await pacer.run("a", heavy_work)
    assert await order_of_turns(pacer, "ab") == "ba"


@pytest.mark.parametrize(("connected", "rests"), [("", False), ("aa", False), ("aab", True)])
async def test_an_address_rests_only_for_the_sake_of_another(connected, rests):
    limits = Limits(Config())
    for address in connected:
        limits.connect(address)
    Pacer(limits).charge("a", 60)
    assert limits.loop_share.is_in_debt("a") == rests


async def test_a_request_that_waits_does_not_hold_up_its_address(pacer):
    second_has_run = asyncio.Event()

    async def second(_):
        second_has_run.set()

    await asyncio.gather(pacer.run("a", lambda _: second_has_run.wait()), pacer.run("a", second))
    assert second_has_run.is_set()


async def test_a_long_answer_gives_way_between_its_parts(pacer):
    order = []

    async def answer(name, turn):
        for _ in range(2):
            order.append(name)
            await turn.give_way()

    await asyncio.gather(*(pacer.run("a", partial(answer, name)) for name in "xy"))
    assert order == list("xyxy")


async def test_with_rate_limits_off_nobody_waits():
    pacer = Pacer(Limits(Config(rate_limits=False)))
    await pacer.run("a", heavy_work)
    assert await order_of_turns(pacer, "aab") == "aab"
    assert pacer.socket_intake("a") is None


def test_the_sockets_of_an_address_share_its_intake(pacer):
    first, second, other = map(pacer.socket_intake, "aab")
    assert first.book(80) == 0
    first.book(10**8)
    assert (second.book(80) > 60, other.book(80)) == (True, 0)


async def test_a_socket_is_read_only_once_it_has_booked_its_bytes(server, monkeypatch):
    booked = []
    async with socket_at(server, 1) as socket:
        monkeypatch.setattr(Intake, "book", lambda _, size=0: booked.append(size) or 0.001)
        assert (await ask(socket, "ping"))["type"] == "pong"
        assert booked == [len('{"type": "ping"}') + 6]


async def test_messages_that_wait_for_the_intake_are_all_answered_in_order(server):
    async with socket_at(server, 1) as socket:
        for number in range(200):
            await send(socket, "ping", id=number)
        assert [(await receive(socket))["reply_to"] for _ in range(200)] == list(range(200))


async def test_metered_work_can_be_cancelled(pacer):
    cleaned_up = []

    async def work(_):
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            cleaned_up.append(True)

    async def request():
        await pacer.run("a", work)

    task = asyncio.create_task(request())
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert (task.cancelled(), cleaned_up) == (True, [True])


async def test_messages_and_http_requests_of_a_busy_address_wait_in_one_lane(start_server):
    server = await start_server(**BEHIND_A_PROXY)
    gateway = server.node.gateway
    async with socket_at(server, 1) as busy, socket_at(server, 2) as calm:
        gateway.limits.loop_seconds.charge("192.0.2.1", 60)
        async with gateway.pacer._lane.take("whoever is being served"):
            await send(busy, "profile")
            held = [asyncio.create_task(wait) for wait in (receive(busy), server.get("/", at(1)))]
            assert (await ask(calm, "profile"))["type"] == "profile"
            assert (await server.get("/", at(3))).status == 200
            assert not any(task.done() for task in held)
        profile, page = await asyncio.gather(*held)
    assert (profile["type"], page.status) == ("profile", 200)


async def test_a_ping_takes_no_turn_and_so_holds_up_no_move(server):
    (ada,) = await race(server, 1)
    gateway = server.node.gateway
    gateway.limits.loop_seconds.charge("127.0.0.1", 60)
    async with gateway.pacer._lane.take("whoever is being served"), asyncio.timeout(PATIENCE):
        await ada.send("ping")
        assert (await ada.move("draw"))["seq"] == 1


async def test_a_handshake_waits_for_its_turn(start_server):
    server = await start_server(**BEHIND_A_PROXY)
    gateway = server.node.gateway
    gateway.limits.loop_seconds.charge("192.0.2.1", 60)
    async with gateway.pacer._lane.take("whoever is being served"):
        held = asyncio.ensure_future(connect(server.ws_url, additional_headers=at(1)))
        async with socket_at(server, 2):
            assert not held.done()
    await (await held).close()


async def test_hanging_up_on_pipelined_requests_is_no_failure(server, caplog):
    gateway = server.node.gateway
    gateway.limits.loop_seconds.charge("127.0.0.1", 60)
    async with gateway.pacer._lane.take("whoever is being served"):
        _, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET /api/variants HTTP/1.1\r\nHost: x\r\n\r\n" * 8)
        await writer.drain()
        writer.transport.abort()
    assert (await server.get("/api/variants")).status == 200
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


async def test_a_request_with_too_many_headers_is_refused(server):
    for count, status in ((100, 200), (MAX_HEADERS + 1, 400)):
        assert (await server.get("/healthz", {f"X-{number}": "" for number in range(count)})).status == status
