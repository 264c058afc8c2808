"""A room can belong to a club or a tournament, which then has a say in who comes in and who moderates."""

from typing import Protocol

from impatience.rooms.model.state import Room


class Authority(Protocol):
    """The feature behind one kind of patron. `code` is the club's or the tournament's."""

    async def admit(self, code: str, player: str, *, to_sit: bool) -> None:
        """Raises `RefusedError`."""

    async def is_moderator(self, code: str, player: str) -> bool: ...

    async def remove(self, code: str, player: str, by: str) -> None:
        """From all of its rooms. Raises `RefusedError`."""


class Patrons:
    def __init__(self) -> None:
        self.authorities: dict[str, Authority] = {}

    async def admit(self, room: Room, player: str, *, to_sit: bool) -> None:
        if room.patron:
            await self.authorities[room.patron.kind].admit(room.patron.code, player, to_sit=to_sit)

    async def is_moderator(self, room: Room, player: str) -> bool:
        patron = room.patron
        return patron is not None and await self.authorities[patron.kind].is_moderator(patron.code, player)
