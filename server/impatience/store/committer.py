"""Group commit: all the appends that are waiting go to Redis in one call, while the next batch gathers."""

import asyncio
from collections.abc import Callable

from pydantic_core import to_json

from impatience.race.events import Acted, Event, Note
from impatience.store.codec import encode_event
from impatience.store.cursor import LANE, Cursor, Entry, number_of
from impatience.store.database import Database, Script
from impatience.store.errors import StoreError
from impatience.store.keys import with_log

_APPEND = Script.load("append")

MAX_BATCH = 500
FOLLOW_UP_MS = 2000
"""How long the writer of an event has to do what follows from it, before any node may."""

Outcome = Entry | StoreError | None
"""The event as stored, an error that leaves that unknown, or None for a conflict."""

_Row = tuple[str, str, str, str, str, bool]


class Committer:
    """Writes for one bucket of a cluster, or for all of a single Redis."""

    def __init__(self, database: Database, bucket: int, node: str, room_ttl: int) -> None:
        self._database = database
        self._keys = [database.keys.deadlines(bucket)]
        self._constants = (node, database.keys.channel(""), room_ttl)
        self._waiting: list[tuple[_Row, Event, Callable[[Outcome], None]]] = []
        self._sender: asyncio.Task[None] | None = None

    def append(self, room_key: str, cursor: Cursor, event: Event, done: Callable[[Outcome], None]) -> None:
        """Store `event` if nothing that it depends on has changed since `cursor`, then call `done`."""
        line = encode_event(event)
        if type(event) is Acted:
            player = event.player
            row = (room_key, line, cursor.revision, LANE + player, cursor.lanes.get(player, ""), event.last)
        elif isinstance(event, Note):
            row = (room_key, line, "", "", "", False)
        else:
            row = (room_key, line, cursor.revision, "", "", True)
        self._waiting.append((row, event, done))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                try:
                    stamp, *answers = await self._send([row for row, _, _ in batch])
                except StoreError as error:
                    for _, _, done in batch:
                        done(error)
                    continue
                at = int(stamp)
                for (_, event, done), previous in zip(batch, answers, strict=True):
                    done(
                        Entry(previous, f"{number_of(previous) + 1}-{stamp}", at, event) if previous else None
                    )
        finally:
            self._sender = None

    async def _send(self, rows: list[_Row]) -> list[str]:
        database, keys = self._database, self._keys
        if database.is_cluster:
            keys = keys + [key for room in {row[0] for row in rows} for key in with_log(room)]
        answer: str = await database.script(
            _APPEND, keys, *self._constants, database.clock.skew, FOLLOW_UP_MS, to_json(rows)
        )
        return answer.split(",")
