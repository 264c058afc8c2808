"""A room as this node holds it: coming in, going out, and acting."""

import itertools

from impatience.players.store import Guest
from impatience.protocol import frames
from impatience.protocol.codes import new_id
from impatience.protocol.refusals import RefusedError, require
from impatience.races.archive import past_ack
from impatience.rooms import render
from impatience.rooms.broadcaster import Audience
from impatience.rooms.member import Member, Outbox
from impatience.rooms.model import commands, visibility
from impatience.rooms.model.events import Acted, Connected, Event, Link, Reopened
from impatience.rooms.model.state import Room
from impatience.rooms.presence import Presence
from impatience.rooms.reconciler import Keeper
from impatience.rooms.replica import Replica
from impatience.rooms.store.cursor import Entry
from impatience.rooms.store.logs import Loaded
from impatience.runtime.context import Context
from impatience.runtime.errors import StoreError

_link_numbers = itertools.count(1)


class LiveRoom:
    def __init__(self, context: Context, loaded: Loaded) -> None:
        self._context = context
        self.replica = Replica(context, loaded, self)
        self.audience = Audience(context, lambda: self.replica.state)
        self.presence = Presence(context, self.replica, self.audience)
        self.keeper = Keeper(context, self.replica, self.presence)

    @property
    def state(self) -> Room:
        return self.replica.state

    async def join(self, guest: Guest, outbox: Outbox, *, next_race: bool = False) -> Member:
        await self.replica.command(
            lambda room: commands.join(room, guest.id, guest.name, next_race=next_race)
        )
        return await self._connect(Member(guest.id, outbox, self.state.code))

    async def watch(self, guest: Guest, outbox: Outbox, code: str) -> Member:
        await self.replica.sync()
        visibility.check_may_watch(self.state, guest.id)
        member = Member(guest.id, outbox, code, watching=True)
        if code == self.state.code and guest.id in self.state.seats:
            return await self._connect(member)
        self.audience.add(member)
        self.keeper.wake()
        return member

    async def look_again(self, member: Member, *, watching: bool) -> None:
        """Send a member a fresh snapshot, as a player or as a spectator."""
        await self.replica.sync()
        if watching:
            visibility.check_may_watch(self.state, member.player)
        member.watching = watching
        self.audience.show(member)
        self.keeper.wake()

    def disconnect(self, member: Member) -> None:
        self.audience.remove(member)
        self.keeper.wake()

    async def leave(self, member: Member) -> None:
        if member.link:
            await self.replica.command(lambda room: commands.leave(room, member.player))
        self.audience.dismiss(member, "left")
        self.keeper.wake()

    async def act(self, member: Member, race: str, seq: int, action: str) -> None:
        context, player = self._context, member.player

        def decide(room: Room) -> Event | None:
            return commands.act(room, player, race, seq, action, context.clock.now(), context.run_limits)

        try:
            await self.replica.commit(decide)
        except RefusedError:
            # Someone may have opened the rematch while this player was away with an action unanswered.
            before = self.state.race.previous
            if before and before.race == race and (ack := await past_ack(context, race, player, seq, action)):
                member.outbox.send(ack)
                return
            raise
        room = self.replica.state
        run = room.race.runs.get(player)
        # Redis can lose a write between storing it and our reading it back.
        if room.race.id == race and (run is None or len(run.actions) < seq or run.actions[seq - 1] != action):
            raise StoreError("the action was stored, and then lost")
        answer = frames.ack(race, seq, run.card_turned(seq) if run and room.race.id == race else None)
        if action in ("undo", "restart") and (face := visibility.board_for(room, member.viewer, player)):
            answer = frames.frame(render.board_update(room, player, face)) + answer
        member.outbox.send(answer)

    async def rematch(self, member: Member, race: str, *, same: bool) -> None:
        context, next_race, seed = self._context, new_id(), None

        def decide(room: Room) -> Event | None:
            return commands.rematch(room, member.player, race, next_race, seed, same=same)

        # Decided once ahead of these writes, so that a refusal leaves nothing behind.
        await self.replica.sync()
        options = self.state.options
        if isinstance(decide(self.state), Reopened):
            await context.store.races.announce(next_race)
            await context.store.directory.set_watch_code(self.state.watch_code, self.state.code)
            # So that the new lobby has its commitment from the first. With an empty pool, the keeper deals.
            seed = None if same else await context.pool.take(options.variant, options.grade)
        if not await self.replica.command(decide):
            self.audience.show(member)
            opened = self.state.race
            if seed and opened.previous and opened.previous.race == race and opened.id != next_race:
                await context.pool.put_back(options.variant, options.grade, seed)

    async def _connect(self, member: Member) -> Member:
        link = member.link = Link(self._context.node, next(_link_numbers))

        def connect(room: Room) -> Event:
            require(member.player in room.seats, "You have no seat in this room.")
            # A node that was held up finds requests from clients who have long since gone to another.
            require(member.outbox.is_open, "This connection has closed.")
            return Connected(member.player, link, replaces=room.seats[member.player].link)

        self.presence.arriving.add(link)
        try:
            while (seat := self.state.seats.get(member.player)) is None or seat.link != link:
                await self.replica.commit(connect)
            member.since = seat.link_at
            # The next race may have opened meanwhile.
            member.watching &= not visibility.is_racing(self.state, member.player)
            self.audience.add(member)
        finally:
            self.presence.arriving.discard(link)
            self.keeper.wake()
        return member

    def on_event(self, entry: Entry) -> None:
        self.audience.on_event(entry)
        event = entry.event
        if type(event) is not Acted or event.last:
            self.keeper.wake()

    def on_reload(self) -> None:
        self.audience.show_all()
        self.keeper.wake()

    def on_expired(self) -> None:
        self.audience.dismiss_all("expired")
        self.keeper.stop()
