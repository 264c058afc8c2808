"""Group commit."""

import asyncio

from impatience.rooms.model.events import Started
from impatience.rooms.store.committer import Committer
from impatience.rooms.store.cursor import Cursor
from impatience.rooms.store.keys import head_key
from tests.support.races import PATIENCE


async def test_a_callback_that_raises_leaves_the_rest_of_its_batch_answered(server, caplog):
    def fail(outcome):
        raise ZeroDivisionError

    answered, runtime = asyncio.Queue(), server.node.runtime
    committer = Committer(runtime, 0)
    for batch in ({"AAAAAA": fail, "BBBBBB": answered.put_nowait}, {"CCCCCC": answered.put_nowait}):
        for code, done in batch.items():
            committer.append(head_key(runtime.database.keys, code), Cursor(), Started(), done)
        assert (await asyncio.wait_for(answered.get(), PATIENCE)).number == 1
    assert [line.exc_info[0] for line in caplog.records if line.exc_info] == [ZeroDivisionError]
    caplog.clear()
