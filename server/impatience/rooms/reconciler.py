"""Does what a room needs without being asked: dealing, deadlines, presence, closing a race, its listing.

Each step compares the room with how it ought to be, so any node can take over from any other at any point.
"""

import asyncio
import logging

from impatience.deals import pool
from impatience.protocol.documents import Listing
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms import render
from impatience.rooms.bots import BotDriver
from impatience.rooms.context import RoomContext
from impatience.rooms.model import commands, deadlines, results
from impatience.rooms.model import events as e
from impatience.rooms.model.state import Room
from impatience.rooms.presence import Presence
from impatience.rooms.replica import Replica
from impatience.rooms.store.cursor import Entry
from impatience.rooms.store.directory import LISTING_MS
from impatience.rooms.store.logs import CLAIM_MS
from impatience.runtime.errors import StoreError
from impatience.runtime.steps import in_steps, rest
from impatience.runtime.storage.formats import may_pack

log = logging.getLogger(__name__)

FEWEST_EVENTS_PUT_AWAY = 128
"""A shorter log takes less space than a snapshot and its end would."""
_RETRY_MS = 1000


class RoomReconciler:
    def __init__(self, context: RoomContext, replica: Replica, presence: Presence) -> None:
        self._context, self._runtime, self._replica, self._presence = (
            context,
            context.runtime,
            replica,
            presence,
        )
        self._bots = BotDriver(context, replica)
        self._one_at_a_time = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._woken = self._will_retry = False
        self._listing: Listing | None = None
        self._renew_listing_at = 0

    @property
    def busy(self) -> bool:
        return self._task is not None or self._bots.busy or (self._will_retry and not self._replica.lost)

    def wake(self) -> None:
        """Reconcile soon, in the background."""
        self._woken = True
        if self._task is None:
            self._task = self._runtime.tasks.spawn(self._run())

    def stop(self) -> None:
        self._wake_in(None)
        self._bots.stop()

    async def reconcile(self) -> None:
        """Do everything that is due now."""
        async with self._one_at_a_time:
            await self._presence.reconcile()
            while await self._take_a_step():
                pass
            await self._update_listing(self._replica.state)
            self._bots.drive()

    def on_event(self, entry: Entry) -> None:
        event = entry.event
        if type(event) is not e.Acted or event.last:
            self.wake()

    def on_reload(self) -> None:
        self.wake()

    def on_lost(self, why: Refusal) -> None:
        self.stop()

    async def _run(self) -> None:
        try:
            while self._woken and not self._replica.lost:
                self._woken = self._will_retry = False
                try:
                    await self.reconcile()
                    if not self._woken:
                        await self._schedule()
                except (StoreError, RefusedError):
                    self._will_retry = True
                    self._wake_in(_RETRY_MS)
        finally:
            self._task = None

    async def _take_a_step(self) -> bool:
        replica, now = self._replica, self._runtime.clock.now
        if due := deadlines.due_event(replica.state, now()):
            if isinstance(due, e.Unseated | e.Promoted | e.TimeCalled):
                await replica.sync()  # The absent player may be back, and a note causes no conflict.
            elif replica.state.kind == "round":
                await rest()  # A round's rooms are all due at one moment, and each has 32 snapshots to send.
            await replica.command(lambda room: deadlines.due_event(room, now()))
        elif deadlines.needs_closing(replica.state):
            await self._close_race()
        else:
            return deadlines.needs_deal(replica.state) and await self._deal()
        return True

    async def _deal(self) -> bool:
        if not self._runtime.health.available:
            return False  # A Redis that is out of memory would give up a seed, and not take the deal.
        replica = self._replica
        race, options = replica.state.race.id, replica.state.options

        async def store(seed: str) -> str | None:
            await replica.command(lambda room: commands.deal(room, race, options.deal_kind, seed))
            return replica.state.race.deals.get(options.deal_kind) if replica.state.race.id == race else None

        return await self._context.pool.deal(options.variant, options.grade, store)

    async def _close_race(self) -> None:
        """The record is saved first, so that whoever is told `finished` can read it."""
        replica, context = self._replica, self._context
        # Results outlive the room, so they must not come from a copy that Redis has lost the end of.
        await replica.sync()
        room = replica.state
        if not deadlines.needs_closing(room):
            return
        race, record = room.race, results.summary(room)
        finished = results.race_finished(room, self._runtime.config.fastest_action_ms)
        await context.archive.save(record, results.plays(race), room.daily)
        await in_steps(render.prepare_runs(room))
        entry = await context.finished.prepare(finished)

        def close(latest: Room) -> e.Event | None:
            is_open = latest.race is race and deadlines.needs_closing(latest)
            return e.Closed(results.left_off(finished)) if is_open else None

        if await replica.command(close, finished_race=entry):
            self._runtime.metrics.races.inc()
            log.info(
                "A race finished",
                extra={"race": race.id, "variant": record.variant, "racers": len(race.runs)},
            )
            self._runtime.tasks.spawn(self._put_away())

    async def _put_away(self) -> None:
        """Most rooms now lie idle until they expire. Leave a packed snapshot, and only the end of the log."""
        replica, runtime = self._replica, self._runtime
        if replica.cursor.number >= FEWEST_EVENTS_PUT_AWAY and await may_pack(runtime.database):
            logs, keep = self._context.logs, runtime.config.finished_log_keep
            await logs.save_snapshot(replica.place, replica.state, replica.cursor, keep, packed=True)

    async def _update_listing(self, room: Room) -> None:
        listing, now = render.listing(room), self._runtime.clock.now()
        if listing != self._listing or (listing and now >= self._renew_listing_at):
            await self._context.directory.set_listing(room.code, listing)
            self._listing, self._renew_listing_at = listing, now + LISTING_MS // 3

    async def _schedule(self) -> None:
        """Set this node's timer, and a deadline in Redis for another node in case this one dies."""
        room, now = self._replica.state, self._runtime.clock.now()
        deadline = deadlines.next_deadline(room)
        for_any_node = [deadline[0]] if deadline else []
        for_this_node = for_any_node.copy()
        if deadlines.needs_deal(room) and (room.starting or self._presence.anyone_here):
            for_this_node.append(now + round(pool.RETRY_SECONDS * 1000))
        if (deadlines.needs_deal(room) and room.starting) or deadlines.bots_playing(room):
            # Work that goes on is a lease: this node puts the deadline off again before it comes.
            for_any_node.append(now + CLAIM_MS)
            for_this_node.append(now + CLAIM_MS // 2)
        if self._listing:
            for_this_node.append(self._renew_listing_at)
        if recount_at := self._presence.recount_at:
            for_this_node.append(recount_at)
        self._wake_in(min(for_this_node) - now if for_this_node else None)
        await self._context.logs.schedule(
            self._replica.place, self._replica.cursor.head, min(for_any_node, default=None)
        )

    def _wake_in(self, ms: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = (
            None if ms is None else asyncio.get_running_loop().call_later(max(ms, 1) / 1000, self.wake)
        )
