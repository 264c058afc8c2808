"""Keeps the room's record of who is connected, and how many watch, true to the sockets."""

from impatience.rooms.broadcaster import RoomBroadcaster
from impatience.rooms.model import events as e
from impatience.rooms.model.state import Room
from impatience.rooms.replica import Replica
from impatience.runtime.runtime import Runtime

_RECOUNT_MS = 1000
"""Spectators come and go in crowds, so their number is stored at most this often."""


class Presence:
    def __init__(self, runtime: Runtime, replica: Replica, broadcaster: RoomBroadcaster) -> None:
        self._runtime, self._replica, self._broadcaster = runtime, replica, broadcaster
        self.arriving: set[e.ConnectionId] = set()
        """Connections that are being stored, and are not yet members."""
        self._next_count = 0

    @property
    def anyone_here(self) -> bool:
        return self._broadcaster.has_members

    @property
    def recount_at(self) -> int | None:
        """When a change in the number of spectators, held back so far, is to be told."""
        return self._next_count if self._miscounted(self._replica.state) else None

    def other_nodes(self) -> set[str]:
        room = self._replica.state
        seated_on = {seat.connection.node for seat in room.seats.values() if seat.connection}
        return {*room.watchers, *seated_on} - {self._runtime.node}

    async def reconcile(self) -> None:
        dead = await self._runtime.health.dead_among(self.other_nodes())
        while self._correction(self._replica.state, dead):
            entry = await self._replica.commit(lambda room: self._correction(room, dead))
            if (
                entry
                and isinstance(entry.event, e.WatchersCounted)
                and entry.event.node == self._runtime.node
            ):
                self._next_count = entry.at + _RECOUNT_MS

    def _correction(self, room: Room, dead: set[str]) -> e.Note | None:
        node = self._runtime.node
        for player, seat in room.seats.items():
            member = self._broadcaster.seated.get(player)
            if seat.connection in self.arriving:
                continue
            if member and member.connection and seat.connection != member.connection:
                # Another node took this one for dead, or Redis lost the record.
                return e.Connected(player, member.connection, replaces=seat.connection)
            if (
                seat.connection
                and not member
                and (seat.connection.node == node or seat.connection.node in dead)
            ):
                return e.Disconnected(player, seat.connection)
        for gone in dead & room.watchers.keys():
            return e.WatchersCounted(gone, 0)
        if self._miscounted(room) and self._runtime.clock.now() >= self._next_count:
            return e.WatchersCounted(node, len(self._broadcaster.spectators))
        return None

    def _miscounted(self, room: Room) -> bool:
        return room.watchers.get(self._runtime.node, 0) != len(self._broadcaster.spectators)
