"""Does what a room needs without being asked: dealing, deadlines, presence, results, its listing.

Each step compares the room with how it ought to be, so any node can take over from any other at any point.
"""

import asyncio
import logging

from impatience.daily.deals import attempt_seed
from impatience.deals import pool
from impatience.protocol.documents import Listing
from impatience.protocol.refusals import RefusedError
from impatience.rooms import render
from impatience.rooms.bots import BotDriver
from impatience.rooms.model import deadlines
from impatience.rooms.model import events as e
from impatience.rooms.model.state import Room
from impatience.rooms.presence import Presence
from impatience.rooms.replica import Replica
from impatience.rooms.results import record_results
from impatience.rooms.store.directory import LISTING_MS
from impatience.rooms.store.logs import CLAIM_MS
from impatience.runtime.context import Context
from impatience.runtime.errors import StoreError

log = logging.getLogger(__name__)

_RETRY_MS = 1000


class Keeper:
    def __init__(self, context: Context, replica: Replica, presence: Presence) -> None:
        self._context, self._replica, self._presence = context, replica, presence
        self._bots = BotDriver(context, replica)
        self._one_at_a_time = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._again = self._put_off = False
        self._listed: tuple[Listing | None, int] = (None, 0)

    @property
    def busy(self) -> bool:
        return self._task is not None or self._bots.busy or (self._put_off and not self._replica.expired)

    def wake(self) -> None:
        self._again = True
        if self._task is None:
            self._task = self._context.tasks.spawn(self._run())

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._bots.stop()

    async def settle(self) -> None:
        """Do everything that is due now."""
        async with self._one_at_a_time:
            replica = self._replica
            await self._presence.reconcile()
            while await self._take_a_step():
                pass
            await self._update_listing(replica.state)
            self._bots.drive()

    async def _run(self) -> None:
        try:
            while self._again and not self._replica.expired:
                self._again = self._put_off = False
                try:
                    await self.settle()
                    if not self._again:
                        await self._schedule()
                except (StoreError, RefusedError):
                    self._put_off = True
                    self._wake_in(_RETRY_MS)
        finally:
            self._task = None

    async def _take_a_step(self) -> bool:
        replica, now = self._replica, self._context.clock.now
        if due := deadlines.due_event(replica.state, now()):
            if isinstance(due, e.Unseated | e.Promoted):
                await replica.sync()  # No guard would tell us that the absent player is back.
            await replica.command(lambda room: deadlines.due_event(room, now()))
        elif deadlines.needs_closing(replica.state):
            await self._close_race()
        else:
            return deadlines.needs_deal(replica.state) and await self._deal()
        return True

    async def _deal(self) -> bool:
        replica, options = self._replica, self._replica.state.options
        if not self._context.health.available:
            return False  # A Redis that is out of memory would give up a seed, and not take the deal.
        if daily := replica.state.daily:
            seed = await attempt_seed(self._context, replica.state)
        else:
            seed = await self._context.pool.take(options.variant, options.grade)
        if seed is None:
            return False
        stored = False

        def deal(room: Room) -> e.Event | None:
            nonlocal stored
            stored = seed in room.race.deals.values()
            wanted = room.race.phase == "lobby" and options.deal_kind not in room.race.deals
            return e.Dealt(options.deal_kind, seed) if wanted else None

        if await replica.command(deal) is None and not stored and not daily:
            await self._context.pool.put_back(options.variant, options.grade, seed)
        return True

    async def _close_race(self) -> None:
        replica = self._replica
        # Results outlive the room, so they must not come from a copy that Redis has lost the end of.
        await replica.sync()
        recorded = replica.state
        if not deadlines.needs_closing(recorded):
            return
        race = recorded.race
        left_off = await record_results(self._context, recorded)
        if await replica.command(
            lambda room: e.Closed(left_off) if room.race is race and deadlines.needs_closing(room) else None
        ):
            self._context.metrics.races.inc()
            log.info(
                "A race finished",
                extra={"race": race.id, "variant": recorded.options.variant, "racers": len(race.runs)},
            )

    async def _update_listing(self, room: Room) -> None:
        listing, now = render.listing(room), self._context.clock.now()
        before, renew_at = self._listed
        if listing != before or (listing and now >= renew_at):
            await self._context.store.directory.set_listing(room.code, listing)
            self._listed = listing, now + LISTING_MS // 3

    async def _schedule(self) -> None:
        """Set this node's timer, and the shared one by which another node takes over if this one dies."""
        room, now = self._replica.state, self._context.clock.now()
        deadline = deadlines.next_deadline(room)
        shared = [deadline[0]] if deadline else []
        own = shared.copy()
        if deadlines.needs_deal(room) and (room.starting or self._presence.anyone_here):
            own.append(now + round(pool.RETRY_SECONDS * 1000))
        if (deadlines.needs_deal(room) and room.starting) or deadlines.bots_playing(room):
            shared.append(now + CLAIM_MS)
            own.append(now + CLAIM_MS // 2)
        if self._listed[0]:
            own.append(self._listed[1])
        if recount_at := self._presence.recount_at:
            own.append(recount_at)
        self._wake_in(min(own) - now if own else None)
        await self._context.store.rooms.schedule(
            room.code, self._replica.cursor.head, min(shared, default=None)
        )

    def _wake_in(self, ms: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = (
            None if ms is None else asyncio.get_running_loop().call_later(max(ms, 1) / 1000, self.wake)
        )
