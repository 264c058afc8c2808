"""Keeps the room's record of who is connected, and how many watch, true to the sockets."""

from impatience.rooms.broadcaster import Audience
from impatience.rooms.model import events as e
from impatience.rooms.model.state import Room
from impatience.rooms.replica import Replica
from impatience.runtime.context import Context

_RECOUNT_MS = 1000


class Presence:
    def __init__(self, context: Context, replica: Replica, audience: Audience) -> None:
        self._context, self._replica, self._audience = context, replica, audience
        self.arriving: set[e.Link] = set()
        """Links that are being stored, and are not yet members'."""
        self._next_count = 0

    @property
    def anyone_here(self) -> bool:
        return bool(self._audience)

    @property
    def recount_at(self) -> int | None:
        """When a change in the number of spectators, held back so far, is to be told."""
        return self._next_count if self._miscounted(self._replica.state) else None

    def other_nodes(self) -> set[str]:
        room = self._replica.state
        return {*room.watchers, *(seat.link.node for seat in room.seats.values() if seat.link)} - {
            self._context.node
        }

    async def reconcile(self) -> None:
        dead = await self._context.health.dead_among(self.other_nodes())
        while self._correction(self._replica.state, dead):
            entry = await self._replica.commit(lambda room: self._correction(room, dead))
            if entry and isinstance(entry.event, e.Counted) and entry.event.node == self._context.node:
                self._next_count = entry.at + _RECOUNT_MS

    def _correction(self, room: Room, dead: set[str]) -> e.Note | None:
        node = self._context.node
        for player, seat in room.seats.items():
            member = self._audience.seated.get(player)
            if seat.link in self.arriving:
                continue
            if member and member.link and seat.link != member.link:
                # Another node took this one for dead, or Redis lost the record.
                return e.Connected(player, member.link, replaces=seat.link)
            if seat.link and not member and (seat.link.node == node or seat.link.node in dead):
                return e.Disconnected(player, seat.link)
        for gone in dead & room.watchers.keys():
            return e.Counted(gone, 0)
        if self._miscounted(room) and self._context.clock.now() >= self._next_count:
            return e.Counted(node, len(self._audience.crowd))
        return None

    def _miscounted(self, room: Room) -> bool:
        return room.watchers.get(self._context.node, 0) != len(self._audience.crowd)
