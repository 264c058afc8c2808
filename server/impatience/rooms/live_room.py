"""A room that this node has in memory: its parts, and how a connection comes in and goes out."""

import itertools

from impatience.gateway.session import Session
from impatience.players.model import Player
from impatience.protocol.codes import new_id
from impatience.protocol.refusals import Refusal, require
from impatience.protocol.terms import RequestId
from impatience.rooms.broadcaster import RoomBroadcaster
from impatience.rooms.context import RoomContext
from impatience.rooms.member import Member
from impatience.rooms.model import access, commands
from impatience.rooms.model.events import ConnectionId, Event, Reopened
from impatience.rooms.model.state import Room
from impatience.rooms.presence import Presence
from impatience.rooms.reconciler import RoomReconciler
from impatience.rooms.replica import Replica
from impatience.rooms.store.logs import Loaded

_connection_numbers = itertools.count(1)


class LiveRoom:
    """A method with `reply_to` answers the request of that id itself."""

    def __init__(self, context: RoomContext, loaded: Loaded) -> None:
        self._context = context
        self.replica = Replica(context, loaded)
        self.broadcaster = RoomBroadcaster(context, self.replica)
        self.presence = Presence(context.runtime, self.replica, self.broadcaster)
        self.reconciler = RoomReconciler(context, self.replica, self.presence)
        self.replica.observers += self.broadcaster, self.reconciler

    @property
    def state(self) -> Room:
        return self.replica.state

    async def join(
        self, session: Session, player: Player, reply_to: RequestId | None, *, next_race: bool
    ) -> Member:
        await self._context.mentions.note(player.id, self.state.code)
        await self.replica.command(
            lambda room: commands.join(
                room, player.id, player.name, next_race=next_race, program=player.program
            )
        )
        return await self._connect_to_seat(Member(session, session.player, self.state.code), reply_to)

    async def watch(self, session: Session, code: str, reply_to: RequestId | None) -> Member:
        await self.replica.sync()
        access.enforce(access.why_not_watch(self.state, session.player))
        member = Member(session, session.player, code, watching=True)
        if code == self.state.code and session.player in self.state.seats:
            return await self._connect_to_seat(member, reply_to)
        self.broadcaster.add(member, reply_to)
        self.reconciler.wake()
        return member

    async def refresh(self, member: Member, reply_to: RequestId | None, *, watching: bool) -> None:
        """Send a member a fresh snapshot, as a player or as a spectator."""
        await self.replica.sync()
        if watching:
            access.enforce(access.why_not_watch(self.state, member.player))
        member.watching = watching
        self.broadcaster.send_snapshot(member, reply_to)
        self.reconciler.wake()

    def disconnect(self, member: Member) -> None:
        """The member goes, and keeps any seat."""
        self.broadcaster.remove(member)
        self.reconciler.wake()

    async def leave(self, member: Member, reply_to: RequestId | None = None) -> None:
        member.leave_request = reply_to
        try:
            if member.connection:
                await self.replica.command(lambda room: commands.leave(room, member.player))
            self.broadcaster.dismiss(member, "left")
        finally:
            member.leave_request = None
        self.reconciler.wake()

    async def rematch(self, member: Member, race: str, reply_to: RequestId | None, *, same: bool) -> None:
        context, next_race, opened_it = self._context, new_id(), False

        def decide(room: Room, seed: str | None = None) -> Event | None:
            return commands.rematch(room, member.player, race, next_race, seed, same=same)

        async def reopen(seed: str | None) -> str | None:
            nonlocal opened_it
            opened_it = bool(await self.replica.command(lambda room: decide(room, seed)))
            lobby = self.state.race
            return (
                lobby.deals.get(options.deal_kind) if lobby.previous and lobby.previous.race == race else None
            )

        # Decided once ahead of the other writes, so that a refusal leaves nothing behind.
        await self.replica.sync()
        options, is_first = self.state.options, isinstance(decide(self.state), Reopened)
        if is_first:
            await context.archive.reserve(next_race)
            await context.directory.set_watch_code(self.state.watch_code, self.state.code)
        # A lobby that opens with its seed has its commitment from the first. If not, the reconciler deals.
        if not (is_first and not same and await context.pool.deal(options.variant, options.grade, reopen)):
            await reopen(None)
        if reply_to is not None or not opened_it:  # Opening it sent everyone a snapshot.
            self.broadcaster.send_snapshot(member, reply_to)

    async def _connect_to_seat(self, member: Member, reply_to: RequestId | None) -> Member:
        connection = member.connection = ConnectionId(self._context.runtime.node, next(_connection_numbers))

        def connect(room: Room) -> Event:
            # A node that was held up finds requests from clients who have long since gone to another.
            require(member.session.socket.is_open, Refusal.CONNECTION_CLOSED)
            return commands.connect(room, member.player, connection)

        self.presence.arriving.add(connection)
        try:
            while (seat := self.state.seats.get(member.player)) is None or seat.connection != connection:
                await self.replica.commit(connect)
            member.connected_at = seat.connection_changed_at
            # The next race may have opened meanwhile.
            member.watching &= not access.is_racing(self.state, member.player)
            self.broadcaster.add(member, reply_to)
        finally:
            self.presence.arriving.discard(connection)
            self.reconciler.wake()
        return member
