"""Rooms: each is a log of events, a head that guards it, and a place in a set of deadlines."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from impatience.rooms.model import fold
from impatience.rooms.model.events import Opening
from impatience.rooms.model.state import Room
from impatience.rooms.store import codec
from impatience.rooms.store.committer import Committer, Outcome
from impatience.rooms.store.cursor import START, Cursor, Entry
from impatience.rooms.store.keys import DEADLINES, head_key, with_log
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime
from impatience.runtime.steps import Steps, in_steps
from impatience.runtime.storage import buckets
from impatience.runtime.storage.buckets import BUCKETS, bucket_key, bucket_of
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

_READ, _RELEASE, _HEADS, _SCHEDULE, _SNAPSHOT = (
    Script.beside(__file__, name) for name in ("read", "release", "heads", "schedule", "snapshot")
)

CLAIM_MS = 5000
"""How long a sweep's claim on a room lasts."""
_SWEPT_PER_BUCKET = 16


@dataclass(frozen=True, slots=True)
class Loaded:
    """A whole room, read afresh."""

    room: Room
    cursor: Cursor


@dataclass(frozen=True, slots=True)
class Head:
    """The id of a room's latest event, and the nodes that its events are published to."""

    id: str
    nodes: list[str]


class _FirstEvent:
    """The opening of a room, which stands in for the room's copy too."""

    finished_race = ""

    def __init__(self, key: str, opened: Opening) -> None:
        self.head_key, self.cursor, self._opened = key, Cursor(), opened
        self.outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()

    def propose(self) -> Opening:
        return self._opened

    def on_appended(self, outcome: Outcome) -> None:
        self.outcome.set_result(outcome)


class RoomLogs:
    def __init__(self, runtime: Runtime) -> None:
        database = self._database = runtime.database
        self._keys, self._node, self._ttl = database.keys, runtime.node, runtime.config.room_ttl
        # A script cannot cross shards, so where there are any, each bucket is its own batch.
        self._shards = BUCKETS if database.is_sharded else 1
        self._committers = [Committer(runtime, shard) for shard in range(self._shards)]
        self._reported_unknown: set[str] = set()

    def committer(self, code: str) -> Committer:
        return self._committers[bucket_of(code) % self._shards]

    async def create(self, opened: Opening) -> bool:
        """Begin a room's log. False if its code is taken."""
        first = _FirstEvent(head_key(self._keys, opened.code), opened)
        self.committer(opened.code).append(first, first)
        outcome = await asyncio.shield(first.outcome)
        if isinstance(outcome, StoreError):
            raise outcome
        return outcome is not None

    async def read(self, code: str, after: str | None = None) -> list[Entry] | Loaded | None:
        """The events after `after`; the whole room if the log does not hold that event; None if it is gone.

        From now on the room's events are published to this node. Raises `NewerDataError`.
        """
        answer = await self._database.script(_READ, self._room_keys(code), self._node, after or "")
        if answer is None:
            return None
        try:
            return await in_steps(_decode(after, *answer))
        except codec.NewerDataError as error:
            if str(error) not in self._reported_unknown:
                self._reported_unknown.add(str(error))
                log.error(
                    "A newer version has written to a room. Upgrade this node.", extra={"unknown": str(error)}
                )
            raise

    async def release(self, code: str, node: str) -> None:
        """Stop publishing the room's events to a node."""
        await self._database.script(_RELEASE, [head_key(self._keys, code)], node)

    async def save_snapshot(self, room: Room, cursor: Cursor, keep: int) -> None:
        """Save the room as it is now, and trim its log to the last `keep` events."""
        as_of, keep_from = cursor.head, max(cursor.number - keep, 0)
        state = await in_steps(codec.encode_room(room))
        await self._database.script(_SNAPSHOT, self._room_keys(room.code), as_of, state, keep_from, self._ttl)

    async def heads(self, codes: Iterable[str]) -> dict[str, Head | None]:
        by_shard: dict[int, list[str]] = defaultdict(list)
        for code in codes:
            by_shard[bucket_of(code) % self._shards].append(code)
        heads: dict[str, Head | None] = {}
        for some in by_shard.values():
            answer = await self._database.script(_HEADS, [head_key(self._keys, code) for code in some])
            for code, line in zip(some, answer.split("\n"), strict=True):
                heads[code] = Head(line.split()[0], line.split()[1:]) if line else None
        return heads

    async def schedule(self, code: str, known: str, at: int | None) -> None:
        """Set when the room next needs attention, as judged from its events up to `known`."""
        keys = [*self._room_keys(code), bucket_key(self._keys, bucket_of(code), DEADLINES)]
        await self._database.script(_SCHEDULE, keys, code, known, "" if at is None else at)

    async def claim_due(self) -> list[str]:
        """The codes of rooms that need attention, which other nodes will leave alone for a while."""
        now = self._database.clock.now()
        return await buckets.collect(
            self._database,
            DEADLINES,
            lambda steps, key: steps.zcount(key, "-inf", now),
            buckets.CLAIM_DUE,
            now,
            now + CLAIM_MS,
            _SWEPT_PER_BUCKET,
        )

    def _room_keys(self, code: str) -> list[str]:
        return with_log(head_key(self._keys, code))


def _decode(after: str | None, head_fields: list[str], lines: str) -> Steps[list[Entry] | Loaded]:
    if not head_fields:
        return (yield from _entries(after or START, lines))
    head = dict(zip(head_fields[::2], head_fields[1::2], strict=True))
    entries = yield from _entries(head.get("snapshot_id", START), lines)
    if "snapshot" in head:
        room = yield from codec.decode_room(head["snapshot"])
    else:
        first = entries.pop(0)
        assert isinstance(first.event, Opening)
        room = fold.opened(first.event, first.at)
    for entry in entries:
        fold.apply(room, entry.event, entry.at)
        yield
    return Loaded(room, Cursor.at_head(head))


def _entries(previous: str, lines: str) -> Steps[list[Entry]]:
    entries = []
    for line in lines.split("\n") if lines else ():
        event_id, event = line.split(" ", 1)
        entries.append(Entry.of(previous, event_id, codec.decode_event(event)))
        previous = event_id
        yield
    return entries
