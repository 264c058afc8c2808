"""An address that floods a node waits for its own requests, and nobody else does."""

import asyncio
import time

import pytest

from impatience.gateway.limits import Limits
from impatience.gateway.pacing import Pacer
from impatience.runtime.config import Config
from tests.support.addresses import BEHIND_A_PROXY, ask, at, receive, send, socket_at


@pytest.fixture
def pacer():
    return Pacer(Limits(Config()))


async def heavy_work():
    for _ in range(2):
        await asyncio.sleep(0)
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            pass


async def order_of_turns(pacer, addresses):
    order = []

    async def request(address):
        await pacer.wait_for_turn(address)
        order.append(address)

    await asyncio.gather(*map(request, addresses))
    return "".join(order)


async def test_a_burst_does_not_all_begin_at_once(pacer):
    assert (await order_of_turns(pacer, "a" * 500 + "b")).index("b") < 250


async def test_an_address_pays_for_the_time_that_its_work_took(pacer):
    assert await order_of_turns(pacer, "aab") == "aab"
    await pacer.metered("a", heavy_work())
    assert await order_of_turns(pacer, "aab") == "baa"


async def test_busy_addresses_take_turns(pacer):
    for address in "ab":
        await pacer.metered(address, heavy_work())
    assert await order_of_turns(pacer, "aaabbb") == "ababab"


async def test_with_rate_limits_off_nobody_waits():
    pacer = Pacer(Limits(Config(rate_limits=False)))
    await pacer.metered("a", heavy_work())
    assert await order_of_turns(pacer, "aab") == "aab"


async def test_metered_work_can_be_cancelled(pacer):
    cleaned_up = []

    async def work():
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            cleaned_up.append(True)

    async def request():
        await pacer.metered("a", work())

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
            await send(busy, "ping")
            held = [asyncio.create_task(wait) for wait in (receive(busy), server.get("/", at(1)))]
            assert (await ask(calm, "ping"))["type"] == "pong"
            assert (await server.get("/", at(3))).status == 200
            assert not any(task.done() for task in held)
        pong, page = await asyncio.gather(*held)
    assert (pong["type"], page.status) == ("pong", 200)
