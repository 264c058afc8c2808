"""Group commit: all the appends that are waiting go to Redis in one call, while the next batch gathers."""

import asyncio
import time
from collections.abc import Callable

from pydantic_core import to_json

from impatience.rooms.model.events import Acted, Event, Note
from impatience.rooms.store.codec import encode_event
from impatience.rooms.store.cursor import LANE, Cursor, Entry, number_of
from impatience.runtime.errors import StoreError
from impatience.runtime.storage.database import Database, Script
from impatience.runtime.storage.keys import with_log

_APPEND = Script.load("append")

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
"""A room's lanes and fields, as append.lua takes them, and who is waiting."""


class Committer:
    """Writes for one bucket of a cluster, or for all of a single Redis."""

    def __init__(self, database: Database, bucket: int, node: str, room_ttl: int) -> None:
        self._database = database
        self._keys = [database.keys.deadlines(bucket)]
        self._constants = (node, database.keys.channel(""), room_ttl)
        self._waiting: dict[str, _RoomBatch] = {}
        self._sender: asyncio.Task[None] | None = None

    def append(self, room_key: str, cursor: Cursor, event: Event, done: Done) -> None:
        """Store `event` if nothing that it depends on has changed since `cursor`, then call `done`."""
        batch = self._waiting.get(room_key)
        if batch is None:
            batch = self._waiting[room_key] = [], [], []
        lanes, fields, waiters = batch
        if len(lanes) >= _MOST_FOR_A_ROOM:
            done(StoreError("too many writes are waiting"))
            return
        if type(event) is Acted:
            lanes.append(LANE + event.player)
            fields += encode_event(event), cursor.revision, cursor.lanes.get(event.player, ""), event.last
        else:
            revises = not isinstance(event, Note)
            lanes.append("")
            fields += encode_event(event), cursor.revision if revises else "", "", revises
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
        try:
            stamp, *answers = await self._send(rooms)
        except StoreError as error:
            for _, done in waiters:
                done(error)
            return
        at = int(stamp)
        for (event, done), previous in zip(waiters, answers, strict=True):
            if previous:
                number = number_of(previous) + 1
                done(Entry(previous, f"{number}-{stamp}", number, at, event))
            else:
                done(None)

    async def _send(self, rooms: dict[str, _RoomBatch]) -> list[str]:
        database, keys = self._database, self._keys
        if database.is_cluster:
            keys = keys + [key for room in rooms for key in with_log(room)]
        batch = to_json(
            [part for room, (lanes, fields, _) in rooms.items() for part in (room, lanes, fields)]
        )
        answer: str = await database.script(
            _APPEND, keys, *self._constants, database.clock.skew, FOLLOW_UP_MS, batch
        )
        return answer.split(",")
