"""This node's copy of a room, and the one way to change a room.

A change is a decision: a pure function from the room to an event. The event is stored only if the copy that
it was decided on was up to date. If not, the copy catches up and the decision is made again. The copy itself
changes only by events that Redis already has.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Protocol

from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms.context import RoomContext
from impatience.rooms.model import fold
from impatience.rooms.model.events import Acted, Event
from impatience.rooms.model.state import Room
from impatience.rooms.store.codec import NewerDataError
from impatience.rooms.store.committer import Outcome
from impatience.rooms.store.cursor import Cursor, Entry
from impatience.rooms.store.keys import head_key
from impatience.rooms.store.logs import Loaded
from impatience.runtime.errors import StoreError
from impatience.runtime.single_flight import SingleFlight
from impatience.runtime.storage.formats import may_pack

log = logging.getLogger(__name__)

SNAPSHOT_EVERY = 512
_MOST_ACTIONS_SAVED_PER_EVENT = 128
"""A snapshot holds every action so far. Long races save fewer, to keep the cost of an event flat."""
_MOST_ACTIONS_UNPACKED = 20_000
"""A plain snapshot is cheaper to write, but is read in one step. A packed one is read a run at a time."""
_MOST_ATTEMPTS = 64

Decision = Callable[[Room], Event | None]
"""Gives the event to store, or None if there is nothing to do, or raises `RefusedError`."""


class Observer(Protocol):
    def on_event(self, entry: Entry) -> None: ...

    def on_reload(self) -> None:
        """The state was replaced, and may be older than what was there before."""

    def on_lost(self, why: Refusal) -> None:
        """The room has expired, or this node can no longer read it."""


class Replica:
    def __init__(self, context: RoomContext, loaded: Loaded) -> None:
        self._logs, self.runtime = context.logs, context.runtime
        self.place, self.state, self.cursor = loaded.place, loaded.room, loaded.cursor
        self.observers: list[Observer] = []
        self.lost: Refusal | None = None
        self.head_key = head_key(context.runtime.database.keys, *self.place)
        self.committer = context.logs.committer(self.place)
        self._turn = asyncio.Lock()
        self._reading, self._saving = SingleFlight(), SingleFlight()

    async def commit(self, decide: Decision, finished_race: str = "") -> Entry | None:
        """Store what `decide` makes of the room. Returns None if there was nothing to do."""
        write = _AwaitedWrite(self, decide, finished_race)
        write.attempt()
        outcome = await write.outcome
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def command(self, decide: Decision, finished_race: str = "") -> Entry | None:
        """`commit`, for events that would conflict with each other. On this node they take turns instead."""
        async with self._turn:
            return await self.commit(decide, finished_race)

    async def sync(self) -> None:
        """Catch up with the log."""
        await self._reading.run(self._read)
        if self.lost:
            raise RefusedError(self.lost)

    async def drop_history(self) -> None:
        """Leave only a snapshot of the room as it is now, and its latest event."""
        await self._logs.save_snapshot(self.place, self.state, self.cursor, keep=0)

    def accept(self, entry: Entry) -> bool:
        """Apply an event if it is the very next one."""
        cursor = self.cursor
        if entry.previous != cursor.head:
            return False
        try:
            fold.apply(self.state, entry.event, entry.at)
            cursor.head, cursor.number = entry.id, entry.number
            for observer in self.observers:
                observer.on_event(entry)
        except Exception:
            # The copy may be half changed. Forgetting our place makes the next sync read the room afresh.
            log.exception("An event could not be applied", extra={"race": self.state.race.id})
            self.cursor = Cursor()
            return False
        return True

    async def _read(self) -> None:
        try:
            news = await self._logs.read(self.place, self.cursor.head)
        except NewerDataError:
            self._lose(Refusal.ROOM_TOO_NEW)
            return
        if isinstance(news, list):
            for entry in news:
                self.accept(entry)
        elif news is None or news.room.watch_code != self.state.watch_code:
            self._lose(Refusal.ROOM_EXPIRED)
        else:
            log.warning(
                "A room was read afresh: its log no longer holds our place",
                extra={"race": self.state.race.id},
            )
            self.runtime.metrics.resyncs.inc()
            self.state, self.cursor = news.room, news.cursor
            for observer in self.observers:
                observer.on_reload()

    def _lose(self, why: Refusal) -> None:
        self.lost = why
        for observer in self.observers:
            observer.on_lost(why)

    async def save_snapshot_if_due(self, number: int) -> None:
        """Call this after storing an event whose number is a multiple of `SNAPSHOT_EVERY`."""
        spacing, actions = SNAPSHOT_EVERY, self._actions()
        while actions > spacing * _MOST_ACTIONS_SAVED_PER_EVENT:
            spacing *= 2
        if number % spacing == 0:
            # Side by side, those of a quick room would slow each other, and fall ever further behind its log.
            await self._saving.run(self._save_snapshot)

    async def _save_snapshot(self) -> None:
        packed = self._actions() > _MOST_ACTIONS_UNPACKED and await may_pack(self.runtime.database)
        if self.cursor.number:  # An event may have failed to apply meanwhile.
            keep = self.runtime.config.log_keep
            await self._logs.save_snapshot(self.place, self.state, self.cursor, keep, packed=packed)

    def _actions(self) -> int:
        return sum(run.seq for run in self.state.race.runs.values())


class Write(ABC):
    """One decision, on its way to being stored or refused. Call `attempt` to begin.

    It works by callbacks, and takes a task only to catch up after a conflict or before a refusal.
    """

    replica: Replica
    finished_race = ""
    """See `Proposal`."""
    _retries = 0
    _has_failed = False

    @abstractmethod
    def decide(self, room: Room) -> Event | None:
        """See `Decision`."""

    @abstractmethod
    def settle(self, outcome: Entry | Exception | None) -> None:
        """Takes the event as stored, the reason why none was, or None if there was nothing to do."""

    def attempt(self) -> None:
        self.replica.committer.append(self.replica, self)

    def propose(self) -> Event | None:
        refusal = None
        try:
            if (event := self.decide(self.replica.state)) is not None:
                return event
        except Exception as error:
            refusal = error
        if self._retries:
            self.settle(refusal)
        else:
            # Redis checks a write, but nothing checks a refusal. So one stands only on an up-to-date copy.
            self._try_again()
        return None

    def on_appended(self, outcome: Outcome) -> None:
        replica = self.replica
        if type(outcome) is Entry:
            replica.runtime.metrics.new_actions += type(outcome.event) is Acted
            if outcome.number % SNAPSHOT_EVERY == 0:
                replica.runtime.tasks.spawn(replica.save_snapshot_if_due(outcome.number))
            if replica.accept(outcome):
                self.settle(outcome)
            else:
                self._after_catching_up(partial(self.settle, outcome))
        elif outcome is not None and self._has_failed:
            self.settle(StoreError(str(outcome)))
        else:
            # After a failure the event may have been stored even so. Deciding again on the log will tell.
            self._has_failed |= outcome is not None
            self._try_again()

    def _try_again(self) -> None:
        self._retries += 1
        if self._retries < _MOST_ATTEMPTS:
            self._after_catching_up(self.attempt)
        else:
            self.settle(StoreError("the room is too busy"))

    def _after_catching_up(self, then: Callable[[], None]) -> None:
        async def catch_up() -> None:
            try:
                await self.replica.sync()
                then()
            except Exception as error:
                self.settle(error)

        self.replica.runtime.tasks.spawn(catch_up())


class _AwaitedWrite(Write):
    def __init__(self, replica: Replica, decide: Decision, finished_race: str) -> None:
        self.replica, self._decide, self.finished_race = replica, decide, finished_race
        self.outcome: asyncio.Future[Entry | Exception | None] = asyncio.get_running_loop().create_future()

    def decide(self, room: Room) -> Event | None:
        return None if self.outcome.cancelled() else self._decide(room)

    def settle(self, outcome: Entry | Exception | None) -> None:
        if not self.outcome.cancelled():
            self.outcome.set_result(outcome)
