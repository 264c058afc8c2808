"""Takes a deleted player out of the rooms that they have been in."""

import asyncio
import contextlib

from impatience.players import mentions
from impatience.protocol.refusals import RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.registry import RoomRegistry

_ROOMS_AT_ONCE = 16


class RoomEraser:
    references_part = mentions.ROOMS

    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms = rooms

    async def erase(self, player: str, references: list[str]) -> None:
        codes = mentions.codes_in(references)
        for start in range(0, len(codes), _ROOMS_AT_ONCE):
            await asyncio.gather(
                *(self._erase_by_code(code, player) for code in codes[start : start + _ROOMS_AT_ONCE])
            )

    async def _erase_by_code(self, code: str, player: str) -> None:
        with contextlib.suppress(RefusedError):  # The room has expired.
            async with self._rooms.use(code) as room:
                await self.erase_from(room, player)

    async def erase_from(self, room: LiveRoom, player: str) -> None:
        await room.replica.command(lambda state: commands.erase(state, player))
        await room.replica.command(lambda state: commands.leave(state, player))
        await room.replica.drop_history()  # The log's earlier events hold the name, and the chat.
