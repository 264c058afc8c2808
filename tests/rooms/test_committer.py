"""Group commit."""

import asyncio
import contextlib

from impatience.rooms.model.events import Started
from impatience.rooms.store.committer import Committer
from impatience.rooms.store.cursor import Cursor
from impatience.rooms.store.keys import head_key
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.rehearsal import rehearse
from tests.support.races import PATIENCE


async def test_a_callback_that_raises_leaves_the_rest_of_its_batch_answered(shared_redis, key_prefix, caplog):
    def fail(outcome):
        raise ZeroDivisionError

    answered = asyncio.Queue()
    async with contextlib.aclosing(await Database.open(shared_redis.url, key_prefix, rehearse)) as database:
        committer = Committer(database, 0, "node", room_ttl=60)
        for batch in ({"AAAAAA": fail, "BBBBBB": answered.put_nowait}, {"CCCCCC": answered.put_nowait}):
            for code, done in batch.items():
                committer.append(head_key(database.keys, code), Cursor(), Started(), done)
            assert (await asyncio.wait_for(answered.get(), PATIENCE)).number == 1
    assert [line.exc_info[0] for line in caplog.records] == [ZeroDivisionError]
