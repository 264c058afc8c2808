"""Takes a deleted player out of the rooms that they have been in."""

import contextlib

from impatience.protocol.refusals import RefusedError
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.store import mentions


class RoomEraser:
    references_part = mentions.PART

    def __init__(self, rooms: RoomRegistry) -> None:
        self._rooms = rooms

    async def erase(self, player: str, references: list[str]) -> None:
        for code in mentions.codes_in(references):
            with contextlib.suppress(RefusedError):  # The room has expired.
                async with self._rooms.use(code) as room:
                    await self.erase_from(room, player)

    async def erase_from(self, room: LiveRoom, player: str) -> None:
        await room.replica.command(lambda state: commands.erase(state, player))
        await room.replica.command(lambda state: commands.leave(state, player))
        await room.replica.drop_history()  # The log's earlier events hold the name, and the chat.
