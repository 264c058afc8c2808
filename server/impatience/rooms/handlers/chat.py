"""Chat in a room."""

import hashlib

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.players.mentions import Mentions
from impatience.players.store import PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.codes import new_id
from impatience.rooms.model import commands
from impatience.rooms.visits import Visits


class ChatHandlers:
    def __init__(self, visits: Visits, players: PlayerStore, mentions: Mentions, limits: Limits) -> None:
        self._mentions = mentions
        self._visits, self._players, self._limits = visits, players, limits

    @handles(requests.Say)
    async def say(self, session: Session, request: requests.Say) -> replies.Done:
        room, member = self._visits.in_room(session)
        self._limits.chat.spend(session.player)
        if member.connection is None:
            self._limits.spectator_chat.spend(room.state.code)
        player, line = await self._players.visit(session.player), _line_id(session.player, request.line)
        if member.connection is None:
            await self._mentions.note(player.id, room.state.code)
        await room.replica.commit(
            lambda state: commands.say(
                state,
                line,
                player.id,
                player.name,
                request.text,
                watching=member.watching,
                program=player.program,
            )
        )
        return replies.Done()


def _line_id(player: str, senders_name_for_it: str | None) -> str:
    """The same for a line that is sent again, and never the same as another player's."""
    if senders_name_for_it is None:
        return new_id()
    return hashlib.sha256(f"{player} {senders_name_for_it}".encode()).hexdigest()[:16]
