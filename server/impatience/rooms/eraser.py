"""Takes a deleted player out of the rooms that they have been in."""

import contextlib
from functools import partial

from impatience.players import mentions
from impatience.protocol.refusals import RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.steps import staggered

_ROOMS_AT_ONCE = 2


class RoomEraser:
    references_part = mentions.ROOMS

    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms = rooms

    async def erase(self, player: str, references: list[str]) -> None:
        codes = mentions.codes_in(references)
        await staggered(partial(self._erase_by_code, player=player), codes, _ROOMS_AT_ONCE)

    async def _erase_by_code(self, code: str, player: str) -> None:
        with contextlib.suppress(RefusedError):  # The room has expired.
            async with self._rooms.use(code) as room:
                await self.erase_from(room, player)

    async def erase_from(self, room: LiveRoom, player: str) -> None:
        await room.replica.command(lambda state: commands.erase(state, player))
        await room.replica.command(lambda state: commands.leave(state, player))
        await room.replica.drop_history()  # The log's earlier events hold the name, and the chat.
