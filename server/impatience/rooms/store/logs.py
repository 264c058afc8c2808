"""Rooms: each is a log of events, a head that guards it, and a place in a set of deadlines."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from impatience.rooms.model import fold
from impatience.rooms.model.events import Opening
from impatience.rooms.model.state import Room
from impatience.rooms.store import codec
from impatience.rooms.store.committer import Committer, Outcome
from impatience.rooms.store.cursor import START, Cursor, Entry
from impatience.rooms.store.keys import DEADLINES, Place, head_key, with_log
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime
from impatience.runtime.steps import Steps, in_steps
from impatience.runtime.storage import buckets, widening
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

_READ, _RELEASE, _HEADS, _SCHEDULE, _SNAPSHOT, _FENCE = (
    Script.beside(__file__, name) for name in ("read", "release", "heads", "schedule", "snapshot", "fence")
)

CLAIM_MS = 5000
"""How long a sweep's claim on a room lasts."""
_SWEPT_PER_BUCKET = 16
_FENCE_SECONDS = 86_400
"""A fence need only outlast an opening that was decided before the data was widened."""


@dataclass(frozen=True, slots=True)
class Loaded:
    """A whole room, read afresh."""

    place: Place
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
        self._runtime = runtime
        self._keys, self._node, self._ttl = database.keys, runtime.node, runtime.config.room_ttl
        self._committers: dict[str, Committer] = {}
        self._sweep = buckets.Sweep(database, DEADLINES)
        self._reported_unknown: set[str] = set()

    def committer(self, place: Place) -> Committer:
        # A script cannot cross shards, so where there are any, each bucket is its own batch.
        bucket = place.bucket if self._database.is_sharded else buckets.all_buckets(wide=False)[0]
        if bucket not in self._committers:
            self._committers[bucket] = Committer(self._runtime, bucket)
        return self._committers[bucket]

    async def create(self, opened: Opening) -> bool:
        """Begin a room's log. False if its code is taken.

        The code's narrow bucket decides between its two places: it takes a room or a fence, never both.
        """
        database, code = self._database, opened.code
        if not await widening.is_wide(database) and await self._begin(Place(code), opened):
            return True
        # What was in the way may have been a fence, with the room still to be opened behind it.
        if not await widening.is_wide(database):
            return False
        is_fenced = await database.script(_FENCE, [head_key(self._keys, code)], _FENCE_SECONDS)
        return bool(is_fenced) and await self._begin(Place(code, wide=True), opened)

    async def find(self, code: str) -> Loaded | None:
        """Like `read`, in both of the code's places. What this node knows of widening only sets the order."""
        for wide in (self._database.is_wide, not self._database.is_wide):
            if isinstance(loaded := await self.read(Place(code, wide)), Loaded):
                return loaded
        return None

    async def read(self, place: Place, after: str | None = None) -> list[Entry] | Loaded | None:
        """The events after `after`; the whole room if the log does not hold that event; None if it is gone.

        From now on the room's events are published to this node. Raises `NewerDataError`.
        """
        answer = await self._database.script(_READ, self._room_keys(place), self._node, after or "")
        if answer is None:
            return None
        try:
            return await in_steps(_decode(place, after, *answer))
        except codec.NewerDataError as error:
            if str(error) not in self._reported_unknown:
                self._reported_unknown.add(str(error))
                log.error(
                    "A newer version has written to a room. Upgrade this node.", extra={"unknown": str(error)}
                )
            raise

    async def release(self, place: Place, node: str) -> None:
        """Stop publishing the room's events to a node."""
        await self._database.script(_RELEASE, [head_key(self._keys, *place)], node)

    async def save_snapshot(
        self, place: Place, room: Room, cursor: Cursor, keep: int, *, packed: bool = False
    ) -> None:
        """Save the room as it is now, and trim its log to the last `keep` events."""
        as_of, keep_from = cursor.head, max(cursor.number - keep, 0)
        state = await in_steps(codec.encode_room(room, packed=packed))
        await self._database.script(_SNAPSHOT, self._room_keys(place), as_of, state, keep_from, self._ttl)

    async def heads(self, places: Sequence[Place]) -> dict[Place, Head | None]:
        database, keys = self._database, [head_key(self._keys, *place) for place in places]
        if database.is_sharded:
            found = await database.pipeline(lambda steps: [steps.hmget(key, "head", "nodes") for key in keys])
        else:
            found = [line.partition(" ")[::2] for line in (await database.script(_HEADS, keys)).split("\n")]
        return {
            place: Head(event_id, nodes.split()) if event_id else None
            for place, (event_id, nodes) in zip(places, found, strict=True)
        }

    async def schedule(self, place: Place, known: str, at: int | None) -> None:
        """Set when the room next needs attention, as judged from its events up to `known`."""
        keys = [*self._room_keys(place), self._keys.name(place.bucket, DEADLINES)]
        await self._database.script(_SCHEDULE, keys, place.code, known, "" if at is None else at)

    async def unschedule(self, code: str) -> None:
        """For a room that was not found."""
        for wide in (False, True):
            await self.schedule(Place(code, wide), START, None)

    async def claim_due(self) -> list[str]:
        """The codes of rooms that need attention, which other nodes will leave alone for a while."""
        now = self._database.clock.now()
        keys = await self._sweep.step(lambda steps, key: steps.zcount(key, "-inf", now))
        return await buckets.collect(
            self._database, buckets.CLAIM_DUE, keys, now, now + CLAIM_MS, _SWEPT_PER_BUCKET
        )

    async def _begin(self, place: Place, opened: Opening) -> bool:
        first = _FirstEvent(head_key(self._keys, *place), opened)
        self.committer(place).append(first, first)
        outcome = await asyncio.shield(first.outcome)
        if isinstance(outcome, StoreError):
            raise outcome
        return outcome is not None

    def _room_keys(self, place: Place) -> list[str]:
        return with_log(head_key(self._keys, *place))


def _decode(
    place: Place, after: str | None, head_fields: list[str], lines: str
) -> Steps[list[Entry] | Loaded]:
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
    return Loaded(place, room, Cursor.at_head(head))


def _entries(previous: str, lines: str) -> Steps[list[Entry]]:
    entries = []
    for line in lines.split("\n") if lines else ():
        event_id, event = line.split(" ", 1)
        entries.append(Entry.of(previous, event_id, codec.decode_event(event)))
        previous = event_id
        yield
    return entries
