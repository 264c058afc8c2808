"""This node's copy of a room, and the one way to change a room.

A change is a decision: a pure function from the room to an event. The event is stored only if the copy that
it was decided on was up to date. If not, the copy catches up and the decision is made again. The copy itself
changes only by events that Redis already has.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms.context import RoomContext
from impatience.rooms.model import fold
from impatience.rooms.model.events import Acted, Event
from impatience.rooms.model.state import Room
from impatience.rooms.store.codec import NewerDataError
from impatience.rooms.store.committer import Done, Outcome
from impatience.rooms.store.cursor import Cursor, Entry
from impatience.rooms.store.keys import head_key
from impatience.rooms.store.logs import Loaded
from impatience.runtime.errors import StoreError
from impatience.runtime.single_flight import SingleFlight

log = logging.getLogger(__name__)

SNAPSHOT_EVERY = 512
_MOST_ATTEMPTS = 64

Decision = Callable[[Room], Event | None]
"""Gives the event to store, or None if there is nothing to do, or raises `RefusedError`."""

Settled = Callable[[Entry | Exception | None], None]
"""Takes the event as stored, the reason why none was, or None if there was nothing to do."""


class Observer(Protocol):
    def on_event(self, entry: Entry) -> None: ...

    def on_reload(self) -> None:
        """The state was replaced, and may be older than what was there before."""

    def on_lost(self, why: Refusal) -> None:
        """The room has expired, or this node can no longer read it."""


class Replica:
    def __init__(self, context: RoomContext, loaded: Loaded) -> None:
        self._logs, self._runtime = context.logs, context.runtime
        self.state, self.cursor = loaded.room, loaded.cursor
        self.observers: list[Observer] = []
        self.lost: Refusal | None = None
        self._head = head_key(context.runtime.database.keys, self.state.code)
        self._committer = context.logs.committer(self.state.code)
        self._turn = asyncio.Lock()
        self._reading = SingleFlight()

    def submit(self, decide: Decision, settled: Settled, finished_race: str = "") -> None:
        """Store what `decide` makes of the room. It takes no task unless there is a conflict or a refusal."""
        _Write(self, decide, settled, finished_race).attempt()

    async def commit(self, decide: Decision, finished_race: str = "") -> Entry | None:
        """`submit`, to be awaited."""
        result: asyncio.Future[Entry | Exception | None] = asyncio.get_running_loop().create_future()
        self.submit(
            lambda room: None if result.cancelled() else decide(room),
            lambda outcome: None if result.cancelled() else result.set_result(outcome),
            finished_race,
        )
        outcome = await result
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

    def accept(self, entry: Entry) -> bool:
        """Apply an event if it is the very next one."""
        if entry.previous != self.cursor.head:
            return False
        try:
            fold.apply(self.state, entry.event, entry.at)
            self.cursor.advance(entry)
            for observer in self.observers:
                observer.on_event(entry)
        except Exception:
            # The copy may be half changed. Forgetting our place makes the next sync read the room afresh.
            log.exception("An event could not be applied", extra={"race": self.state.race.id})
            self.cursor = Cursor()
            return False
        return True

    def _append(self, event: Event, done: Done, finished_race: str) -> None:
        self._committer.append(self._head, self.cursor, event, done, finished_race)

    def _accept_own(self, entry: Entry) -> bool:
        self._runtime.metrics.new_actions += type(entry.event) is Acted
        if entry.number % SNAPSHOT_EVERY == 0:
            self._runtime.tasks.spawn(self._save_snapshot())
        return self.accept(entry)

    def _after_sync(self, then: Callable[[], None], failed: Settled) -> None:
        async def sync() -> None:
            try:
                await self.sync()
            except Exception as error:
                failed(error)
            else:
                then()

        self._runtime.tasks.spawn(sync())

    async def _read(self) -> None:
        try:
            news = await self._logs.read(self.state.code, self.cursor.head)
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
            self._runtime.metrics.resyncs.inc()
            self.state, self.cursor = news.room, news.cursor
            for observer in self.observers:
                observer.on_reload()

    def _lose(self, why: Refusal) -> None:
        self.lost = why
        for observer in self.observers:
            observer.on_lost(why)

    async def _save_snapshot(self) -> None:
        if self.cursor.number:
            await self._logs.save_snapshot(self.state, self.cursor, self._runtime.config.log_keep)


class _Write:
    """One decision, on its way to being stored or refused."""

    __slots__ = ("_attempts", "_decide", "_finished_race", "_has_failed", "_replica", "_settled")

    def __init__(self, replica: Replica, decide: Decision, settled: Settled, finished_race: str) -> None:
        self._replica, self._decide, self._settled, self._finished_race = (
            replica,
            decide,
            settled,
            finished_race,
        )
        self._attempts, self._has_failed = 0, False

    def attempt(self) -> None:
        outcome: Event | Exception | None
        try:
            outcome = self._decide(self._replica.state)
        except Exception as error:
            outcome = error
        if outcome is not None and not isinstance(outcome, Exception):
            self._replica._append(outcome, self._on_appended, self._finished_race)
        elif self._attempts:
            self._settled(outcome)
        else:
            # Redis checks a write, but nothing checks a refusal. So one stands only on an up-to-date copy.
            self._try_again()

    def _on_appended(self, outcome: Outcome) -> None:
        if type(outcome) is Entry:
            if self._replica._accept_own(outcome):
                self._settled(outcome)
            else:
                self._replica._after_sync(partial(self._settled, outcome), self._settled)
        elif outcome is not None and self._has_failed:
            self._settled(StoreError(str(outcome)))
        else:
            # After a failure the event may have been stored even so. Deciding again on the log will tell.
            self._has_failed |= outcome is not None
            self._try_again()

    def _try_again(self) -> None:
        self._attempts += 1
        if self._attempts < _MOST_ATTEMPTS:
            self._replica._after_sync(self.attempt, self._settled)
        else:
            self._settled(StoreError("the room is too busy"))
