"""Deleting a line of chat, and removing someone."""

from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.protocol import requests
from impatience.protocol.refusals import Refusal, require
from impatience.protocol.replies import Done
from impatience.rooms.model import commands
from impatience.rooms.patrons import Patrons
from impatience.rooms.visits import Visits


class ModerationHandlers:
    def __init__(self, visits: Visits, patrons: Patrons) -> None:
        self._visits, self._patrons = visits, patrons

    @handles(requests.DeleteLine)
    async def delete_line(self, session: Session, request: requests.DeleteLine) -> Done:
        room, _ = self._visits.in_room(session)
        moderates = await self._patrons.is_moderator(room.state, session.player)
        await room.replica.command(
            lambda state: commands.unsay(state, session.player, request.line, as_moderator=moderates)
        )
        return Done()

    @handles(requests.Remove)
    async def remove(self, session: Session, request: requests.Remove) -> Done:
        room, _ = self._visits.in_room(session)
        seat, patron = room.state.seats.get(request.player), room.state.patron
        if patron and not (seat and seat.bot):
            require(request.player != session.player, Refusal.REMOVING_YOURSELF)
            await self._patrons.authorities[patron.kind].remove(patron.code, request.player, session.player)
        else:
            self._visits.in_room(session, seated=True)
            await room.replica.command(lambda state: commands.remove(state, session.player, request.player))
        return Done()
