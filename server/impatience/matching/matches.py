"""The rooms of matches: opening one, and taking or giving up a seat in it."""

import contextlib
from collections.abc import Sequence

from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.matching.model import Ticket
from impatience.matching.store import QueueStore
from impatience.players.model import Player
from impatience.players.store import PlayerStore
from impatience.protocol.codes import RESERVED_CODE_LENGTH, new_code
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms.model import access, commands
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import MATCH
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.visits import Visits


class Matches:
    def __init__(
        self, store: QueueStore, rooms: RoomRegistry, visits: Visits, players: PlayerStore, limits: Limits
    ) -> None:
        self._store, self._rooms, self._visits, self._players = store, rooms, visits, players
        self._limits = limits

    async def make(self, group: Sequence[Ticket]) -> None:
        """Does nothing if any of the tickets has gone."""
        code = new_code(RESERVED_CODE_LENGTH)
        if await self._store.claim(group, code):
            names = await self._players.names(ticket.player for ticket in group)
            players = [Player(ticket.player, names[ticket.player]) for ticket in group]
            await self._rooms.convene(code, "match", Options.defaults(group[0].variant, MATCH), players)

    async def seat(self, session: Session, code: str) -> bool | None:
        """Whether the player was seated. False if the match is over for them, and None if it has no room."""
        try:
            async with self._rooms.use(code) as room:
                await room.replica.sync()
                if not access.is_racing(room.state, session.player):
                    return False
                self._limits.rooms.charge(session.address, 1 / len(room.state.seats))
                await self._visits.join(session, room, await self._players.visit(session.player), None)
        except RefusedError as refusal:
            if refusal.why in (Refusal.NO_SUCH_ROOM, Refusal.ROOM_EXPIRED):
                return None
            if refusal.why not in (Refusal.SEATS_ARE_RESERVED, Refusal.NO_SEAT):
                raise
            return False
        return True

    async def drop_out(self, player: str, code: str) -> None:
        """Give up a seat in a match that has not begun, so that the others need not wait.

        A node can learn late that a waiter has gone, and by then they may be in the match through another.
        """
        with contextlib.suppress(RefusedError):  # With no room yet, the seat lapses by itself.
            async with self._rooms.use(code) as room:
                await room.replica.sync()  # A connection is a note, and so causes no conflict.
                await room.replica.command(lambda state: commands.drop_out_if_away(state, player))
