"""Group commit: all the events that are waiting go to Redis in one call, while the next batch gathers."""

import logging
from collections.abc import Callable
from functools import partial

from pydantic_core import to_json

from impatience.races import finished
from impatience.rooms.model.events import Acted, Event, Note, Unseated
from impatience.rooms.store.codec import encode_event
from impatience.rooms.store.cursor import GUARD_PREFIX, Cursor, Entry, number_of
from impatience.rooms.store.keys import DEADLINES, with_log
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime
from impatience.runtime.storage.batcher import Batch
from impatience.runtime.storage.buckets import bucket_key
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

APPEND = Script.beside(__file__, "append")

FOLLOW_UP_MS = 2000
"""How long the writer of an event has to do what follows from it, before any node may."""

_MOST_FOR_A_ROOM = 1000
"""Lua can pass only so many arguments to one command."""

Outcome = Entry | StoreError | None
"""The event as stored, an error that leaves that unknown, or None for a conflict."""

Done = Callable[[Outcome], None]
_RoomBatch = tuple[list[str], list[str | bool], list[tuple[Event, Done]]]
"""A room's guard keys and fields, as append.lua takes them, and who is waiting."""


class Committer:
    """Writes for one bucket of a sharded Redis, or for all of a single Redis."""

    def __init__(self, runtime: Runtime, bucket: int) -> None:
        database = self._database = runtime.database
        self._batcher = runtime.batcher
        self._bucket_keys = [bucket_key(database.keys, bucket, part) for part in (DEADLINES, finished.STREAM)]
        self._constants = (
            runtime.node,
            database.keys.node_channel(""),
            runtime.config.room_ttl,
            FOLLOW_UP_MS,
        )
        self._waiting: dict[str, _RoomBatch] = {}

    def append(self, head: str, cursor: Cursor, event: Event, done: Done, finished_race: str = "") -> None:
        """Store `event` if nothing that it depends on has changed since `cursor`, then call `done`.

        `finished_race` goes into the stream of finished races in the same step, if the event is stored.
        """
        line, is_first = encode_event(event), not self._waiting
        batch = self._waiting.get(head)
        if batch is None:
            batch = self._waiting[head] = [], [], []
        guard_keys, fields, waiters = batch
        if len(guard_keys) >= _MOST_FOR_A_ROOM:
            done(StoreError("too many writes are waiting"))
            return
        if type(event) is Acted:
            guard_keys.append(GUARD_PREFIX + event.player)
            fields += line, cursor.revision, cursor.last_actions.get(event.player, ""), event.last
        else:
            revises = not isinstance(event, Note)
            detail = GUARD_PREFIX + event.player if isinstance(event, Unseated) else finished_race
            guard_keys.append("")
            fields += line, cursor.revision if revises else "", detail, revises
        waiters.append((event, done))
        if is_first:
            self._batcher.request(self._bucket_keys[0], self._take)

    def _take(self) -> Batch:
        database, keys, rooms, self._waiting = self._database, self._bucket_keys, self._waiting, {}
        if database.is_sharded:  # A whole Redis lets a script reach any key, and naming them costs time.
            keys = keys + [key for head in rooms for key in with_log(head)]
        batch = to_json(
            [part for head, (guard_keys, fields, _) in rooms.items() for part in (head, guard_keys, fields)]
        )
        waiters = [waiter for batch in rooms.values() for waiter in batch[2]]
        args = (*self._constants, database.clock.skew, "hold" if database.replication else "", batch)
        return Batch(APPEND, keys, args, partial(self._answer, waiters))

    def _answer(self, waiters: list[tuple[Event, Done]], answer: list[str] | StoreError) -> None:
        failure = None
        if isinstance(answer, StoreError):
            failure, stamp, previous_ids = answer, "0", [""] * len(waiters)
        else:
            stamp, *previous_ids = answer[0].split(",")
            for index in range(1, len(answer), 2):
                self._batcher.publish(self._bucket_keys[0], answer[index], answer[index + 1])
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
