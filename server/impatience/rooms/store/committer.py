"""Group commit: all the events that are waiting go to Redis in one call, while the next batch gathers."""

import asyncio
import logging
import time
from collections.abc import Callable

from pydantic_core import to_json

from impatience.races import finished
from impatience.rooms.model.events import Acted, Event, Note, Unseated
from impatience.rooms.store.codec import encode_event
from impatience.rooms.store.cursor import GUARD_PREFIX, Cursor, Entry, number_of
from impatience.rooms.store.keys import DEADLINES, with_log
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.buckets import bucket_key
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

APPEND = Script.beside(__file__, "append")

FOLLOW_UP_MS = 2000
"""How long the writer of an event has to do what follows from it, before any node may."""

BUSY_SPACING = 0.003
"""Seconds from one batch to the next, once rooms are sharing them. A call costs as much as ten moves do."""

_MOST_FOR_A_ROOM = 1000
"""Lua can pass only so many arguments to one command."""

Outcome = Entry | StoreError | None
"""The event as stored, an error that leaves that unknown, or None for a conflict."""

Done = Callable[[Outcome], None]
_RoomBatch = tuple[list[str], list[str | bool], list[tuple[Event, Done]]]
"""A room's guard keys and fields, as append.lua takes them, and who is waiting."""


class Committer:
    """Writes for one bucket of a sharded Redis, or for all of a single Redis."""

    def __init__(self, database: Database, bucket: int, node: str, room_ttl: int) -> None:
        self._database = database
        self._bucket_keys = [bucket_key(database.keys, bucket, part) for part in (DEADLINES, finished.STREAM)]
        self._constants = (node, database.keys.node_channel(""), room_ttl)
        self._waiting: dict[str, _RoomBatch] = {}
        self._sender: asyncio.Task[None] | None = None

    def append(self, head: str, cursor: Cursor, event: Event, done: Done, finished_race: str = "") -> None:
        """Store `event` if nothing that it depends on has changed since `cursor`, then call `done`.

        `finished_race` goes into the stream of finished races in the same step, if the event is stored.
        """
        batch = self._waiting.get(head)
        if batch is None:
            batch = self._waiting[head] = [], [], []
        guard_keys, fields, waiters = batch
        if len(guard_keys) >= _MOST_FOR_A_ROOM:
            done(StoreError("too many writes are waiting"))
            return
        line = encode_event(event)
        if type(event) is Acted:
            guard_keys.append(GUARD_PREFIX + event.player)
            fields += line, cursor.revision, cursor.last_actions.get(event.player, ""), event.last
        else:
            revises = not isinstance(event, Note)
            detail = GUARD_PREFIX + event.player if isinstance(event, Unseated) else finished_race
            guard_keys.append("")
            fields += line, cursor.revision if revises else "", detail, revises
        waiters.append((event, done))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                rooms, self._waiting, began = self._waiting, {}, time.monotonic()
                await self._commit(rooms)
                if len(rooms) > 1 and (early := began + BUSY_SPACING - time.monotonic()) > 0:
                    await asyncio.sleep(early)
        finally:
            self._sender = None

    async def _commit(self, rooms: dict[str, _RoomBatch]) -> None:
        waiters = [waiter for batch in rooms.values() for waiter in batch[2]]
        failure = None
        try:
            stamp, *previous_ids = await self._send(rooms)
        except StoreError as error:
            failure, stamp, previous_ids = error, "0", [""] * len(waiters)
        at = int(stamp)
        for (event, done), previous in zip(waiters, previous_ids, strict=True):
            try:
                if previous:
                    number = number_of(previous) + 1
                    done(Entry(previous, f"{number}-{stamp}", number, at, event))
                else:
                    done(failure)
            except Exception:
                log.exception("A write's outcome could not be handled")  # The rest must still be answered.

    async def _send(self, rooms: dict[str, _RoomBatch]) -> list[str]:
        database, keys = self._database, self._bucket_keys
        if database.is_sharded:  # A whole Redis lets a script reach any key, and naming them costs time.
            keys = keys + [key for head in rooms for key in with_log(head)]
        batch = to_json(
            [part for head, (guard_keys, fields, _) in rooms.items() for part in (head, guard_keys, fields)]
        )
        answer: str = await database.script(
            APPEND, keys, *self._constants, database.clock.skew, FOLLOW_UP_MS, batch
        )
        return answer.split(",")
