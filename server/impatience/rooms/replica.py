"""This node's copy of a room. It changes only by events that Redis already has."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from impatience.protocol.refusals import RefusedError
from impatience.rooms.model import fold
from impatience.rooms.model.events import Acted, Event
from impatience.rooms.model.state import Room
from impatience.rooms.store.committer import Outcome
from impatience.rooms.store.cursor import Cursor, Entry
from impatience.rooms.store.logs import Loaded
from impatience.runtime.context import Context
from impatience.runtime.errors import StoreError
from impatience.runtime.single_flight import Refresher

log = logging.getLogger(__name__)

SNAPSHOT_EVERY = 512
_ATTEMPTS = 64

Decision = Callable[[Room], Event | None]


class Observer(Protocol):
    def on_event(self, entry: Entry) -> None: ...

    def on_reload(self) -> None:
        """The state was replaced, and may be older than what was there before."""

    def on_expired(self) -> None: ...


class Replica:
    def __init__(self, context: Context, loaded: Loaded, observer: Observer) -> None:
        self._context, self._observer = context, observer
        self.state, self.cursor = loaded.room, loaded.cursor
        self.expired = False
        self._key = context.store.database.keys.room(self.state.code)
        self._committer = context.store.rooms.committer(self.state.code)
        self._loop = asyncio.get_running_loop()
        self._turn = asyncio.Lock()
        self._refresher = Refresher()

    async def command(self, decide: Decision) -> Entry | None:
        """Like `commit`, for events that conflict with each other: on this node they take turns."""
        async with self._turn:
            return await self.commit(decide)

    async def commit(self, decide: Decision) -> Entry | None:
        """Store the event that `decide` makes of the room, deciding again if someone else got in first.

        The copy may be behind. A write is safe all the same, because Redis checks it against the log.
        A refusal, or "nothing to do", stands only once the copy has been brought up to date.
        """
        fresh = failed = False
        for _ in range(_ATTEMPTS):
            try:
                event = decide(self.state)
            except RefusedError:
                if fresh:
                    raise
                event = None
            if event is not None:
                stored: asyncio.Future[tuple[Outcome, bool]] = self._loop.create_future()
                self.append(event, partial(_resolve, stored))
                outcome, applied = await stored
                if type(outcome) is Entry:
                    if not applied:
                        await self.sync()
                    return outcome
                if isinstance(outcome, StoreError):
                    # It may have been stored even so. The log will tell.
                    if failed:
                        raise StoreError(str(outcome))
                    failed = True
            elif fresh:
                return None
            await self.sync()
            fresh = True
        raise StoreError("the room is too busy")

    def append(self, event: Event, done: Callable[[Outcome, bool], None]) -> None:
        """One attempt to store an event. `done` also learns whether the copy now ends with it."""
        self._committer.append(self._key, self.cursor, event, partial(self._on_stored, done))

    async def sync(self) -> None:
        """Catch up with the log."""
        await self._refresher.refresh(self._read)
        if self.expired:
            raise RefusedError("no_such_room", "This room has expired.")

    def accept(self, entry: Entry) -> bool:
        """Apply an event if it is the very next one."""
        if entry.previous != self.cursor.head:
            return False
        try:
            fold.apply(self.state, entry.event, entry.at)
            self.cursor.advance(entry)
            self._observer.on_event(entry)
        except Exception:
            # Other rooms' events share this batch. Forgetting our place makes the next sync start afresh.
            log.exception("An event could not be applied", extra={"race": self.state.race.id})
            self.cursor = Cursor()
            return False
        return True

    def _on_stored(self, done: Callable[[Outcome, bool], None], outcome: Outcome) -> None:
        applied = False
        if type(outcome) is Entry:
            applied = self.accept(outcome)
            self._context.metrics.new_actions += type(outcome.event) is Acted
            if outcome.number % SNAPSHOT_EVERY == 0:
                self._context.tasks.spawn(self._save_snapshot())
        done(outcome, applied)

    async def _read(self) -> None:
        news = await self._context.store.rooms.read(self.state.code, self.cursor.head)
        if isinstance(news, list):
            for entry in news:
                self.accept(entry)
        elif news is None or news.room.watch_code != self.state.watch_code:
            self.expired = True
            self._observer.on_expired()
        else:
            log.warning(
                "A room was read afresh: its log no longer holds our place",
                extra={"race": self.state.race.id},
            )
            self._context.metrics.resyncs.inc()
            self.state, self.cursor = news.room, news.cursor
            self._observer.on_reload()

    async def _save_snapshot(self) -> None:
        if self.cursor.number:
            await self._context.store.rooms.save_snapshot(
                self.state, self.cursor, self._context.config.log_keep
            )


def _resolve(stored: asyncio.Future[tuple[Outcome, bool]], outcome: Outcome, applied: bool) -> None:
    if not stored.done():
        stored.set_result((outcome, applied))
