"""A player's data, for them to take away. Their progress is long, so it goes by pages of CSV instead."""

import contextlib
from functools import partial

from pydantic_core import to_json

from impatience.gateway.session import Session
from impatience.players import mentions
from impatience.players.access.service import Access
from impatience.players.store import PlayerStore
from impatience.profiles.service import Profiles
from impatience.protocol import replies
from impatience.protocol.refusals import RefusedError
from impatience.rooms import render
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.steps import map_in_steps, staggered


class Exports:
    def __init__(self, players: PlayerStore, profiles: Profiles, access: Access, rooms: RoomRegistry) -> None:
        self._players, self._profiles, self._access, self._rooms = players, profiles, access, rooms

    async def of(self, session: Session) -> list[bytes]:
        """The JSON of an `Export`, in parts. Its chat can be megabytes, so each room is written apart."""
        player = await self._players.visit(session.player)
        references = await self._players.references(player.id, [mentions.ROOMS])
        codes = mentions.codes_in(references[mentions.ROOMS])
        rooms = await staggered(partial(self._room, player=player.id), codes, together=1)
        rest = replies.Export(
            player=player.id,
            name=player.name,
            program=player.program,
            account=await self._access.details(session),
            profile=await self._profiles.of(player.id, with_entries=True),
            rooms=[],
        ).model_dump_json(exclude={"rooms"})
        return [
            rest.encode()[:-1],
            b',"rooms":[',
            *[part for room in rooms for part in (b",", room)][1:],
            b"]}",
        ]

    async def _room(self, code: str, player: str) -> bytes:
        chat = []
        with contextlib.suppress(RefusedError):  # The room has expired.
            async with self._rooms.use(code) as room:
                own = [(at, said) for at, said in room.state.chat if said.player == player]
            chat = await map_in_steps(lambda line: render.chat(*line), own)
        return to_json(replies.ExportedRoom(code=code, chat=chat))
