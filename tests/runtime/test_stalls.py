"""A node that stalls says so, and does not blame Redis."""

import asyncio
import time

from tests.faults.chaos import frozen
from tests.support.races import eventually


async def test_a_stall_that_outlasts_a_call_to_redis_is_no_outage(own_redis, start_server, caplog):
    server = await start_server(own_redis.url)
    runtime, changes = server.node.runtime, []
    runtime.health.listeners.append(changes.append)
    with frozen(own_redis.process):  # So that a call is under way when the stall begins.
        check = asyncio.create_task(runtime.health.check())
        await asyncio.sleep(0.1)
    time.sleep(runtime.database.timeout + 0.1)  # noqa: ASYNC251
    assert await check
    stall = await eventually(lambda: [line for line in caplog.records if line.message == "This node stalled"])
    assert "paused" in stall[-1].cause
    assert (changes, "Redis is unavailable" in caplog.text) == ([], False)
