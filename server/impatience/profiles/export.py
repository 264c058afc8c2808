"""A player's data, for them to take away. Their progress is long, so it goes by pages of CSV instead."""

import asyncio
import contextlib

from impatience.gateway.session import Session
from impatience.players import mentions
from impatience.players.access.service import Access
from impatience.players.store import PlayerStore
from impatience.profiles.service import Profiles
from impatience.protocol import replies
from impatience.protocol.refusals import RefusedError
from impatience.rooms import render
from impatience.rooms.registry import RoomRegistry

_ROOMS_AT_ONCE = 16


class Exports:
    def __init__(self, players: PlayerStore, profiles: Profiles, access: Access, rooms: RoomRegistry) -> None:
        self._players, self._profiles, self._access, self._rooms = players, profiles, access, rooms

    async def of(self, session: Session) -> replies.Export:
        player = await self._players.visit(session.player)
        references = await self._players.references(player.id, [mentions.ROOMS])
        codes = mentions.codes_in(references[mentions.ROOMS])
        rooms = []
        for start in range(0, len(codes), _ROOMS_AT_ONCE):
            batch = codes[start : start + _ROOMS_AT_ONCE]
            rooms += await asyncio.gather(*(self._room(code, player.id) for code in batch))
        return replies.Export(
            player=player.id,
            name=player.name,
            program=player.program,
            account=await self._access.details(session),
            profile=await self._profiles.of(player.id, with_entries=True),
            rooms=rooms,
        )

    async def _room(self, code: str, player: str) -> replies.ExportedRoom:
        chat = []
        with contextlib.suppress(RefusedError):  # The room has expired.
            async with self._rooms.use(code) as room:
                chat = [render.chat(at, said) for at, said in room.state.chat if said.player == player]
        return replies.ExportedRoom(code=code, chat=chat)
