"""Much work at once is spread over turns of the event loop."""

import asyncio
import contextlib
import math

import pytest

from impatience.runtime.steps import map_in_steps, rest, staggered


async def test_those_who_rest_go_on_in_different_turns_of_the_loop():
    order = []

    async def work():
        await rest()
        order.append("work")
        asyncio.get_running_loop().call_soon(order.append, "a turn")

    await asyncio.gather(work(), work(), work())
    assert order == ["work", "a turn"] * 3


async def test_staggered_work_keeps_its_order_and_its_bound():
    under_way, most = set(), 0

    async def double(number):
        nonlocal most
        under_way.add(number)
        await asyncio.sleep(0)
        most = max(most, len(under_way))
        under_way.remove(number)
        return 2 * number

    assert (await staggered(double, range(7), together=3), most) == ([0, 2, 4, 6, 8, 10, 12], 3)


async def test_a_crowd_of_watchers_is_woken_a_few_at_a_time(server):
    topics = server.node.runtime.topics
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(topics.watch(["news"])) for _ in range(100)]
        topics.wake("news")
        assert 0 < sum(each.is_set() for each in crowd) < 50
        await asyncio.gather(*(each.wait() for each in crowd))


@pytest.mark.parametrize(("stretch", "is_interrupted"), [(0, True), (math.inf, False)])
async def test_rows_keep_their_order_and_give_way_only_after_a_stretch(monkeypatch, stretch, is_interrupted):
    monkeypatch.setattr("impatience.runtime.steps.STRETCH_SECONDS", stretch)
    others = []
    asyncio.get_running_loop().call_soon(others.append, "a turn")
    assert await map_in_steps(str, range(3)) == ["0", "1", "2"]
    assert bool(others) == is_interrupted
