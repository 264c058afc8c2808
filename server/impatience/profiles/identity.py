"""Carries a rename, a sign-out, a deletion or a program's mark to its player's connections, on any node."""

import asyncio
import contextlib

from impatience.gateway.session import Session
from impatience.players.access.devices import DeviceStore
from impatience.players.online import OnlinePlayers
from impatience.players.store import PlayerStore
from impatience.profiles.deletion import PlayerDeletion
from impatience.protocol import replies
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import RequestId
from impatience.rooms.eraser import RoomEraser
from impatience.rooms.model import commands
from impatience.rooms.visits import Visits
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime

_CHECKED_AT_ONCE = 500
_RETRY_SECONDS = 1


class IdentityChanges:
    def __init__(
        self,
        runtime: Runtime,
        players: PlayerStore,
        devices: DeviceStore,
        online: OnlinePlayers,
        visits: Visits,
        rooms: RoomEraser,
        deletion: PlayerDeletion,
    ) -> None:
        self._tasks, self._players, self._online = runtime.tasks, players, online
        self._visits, self._rooms, self._deletion = visits, rooms, deletion
        self._devices = devices
        self._to_check: set[str] = set()
        self._checking = False
        # News that came while a hello was being answered has passed that session by.
        online.on_return.append(self._check_soon)
        runtime.subscriber.add(players.changes_channel, self._check_soon, self._check_everyone)

    async def rename(self, session: Session, name: str) -> None:
        """For the session that asks. It gets an answer of its own, and so must not be told as well."""
        before = self._online.sessions_of(session.player).get(session, name)
        self._online.note(session, name)
        try:
            await self._players.rename(session.player, name)
        except Exception:
            self._online.note(session, before)
            raise
        await self._rename_in_room(session, name)

    async def delete(self, session: Session, reply_to: RequestId | None) -> None:
        with self._online.unlisted(session):  # As above.
            await self._erase_from_room(session)
            await self._deletion.delete(session.player)
        self._say_deleted(session, reply_to)

    async def _erase_from_room(self, session: Session) -> None:
        if visit := self._visits.current(session):
            with contextlib.suppress(RefusedError):
                await self._rooms.erase_from(visit.room, session.player)
                await visit.room.leave(visit.member)

    def _say_deleted(self, session: Session, reply_to: RequestId | None = None) -> None:
        session.send(replies.Forgotten(), reply_to)
        session.socket.close(CloseCode.FORGOTTEN, Refusal.PLAYER_DELETED.text)

    def _check_everyone(self) -> None:
        self._check_soon(*self._online.players())

    def _check_soon(self, *players: str) -> None:
        self._to_check.update(filter(self._online.sessions_of, players))
        if self._to_check and not self._checking:
            self._checking = True
            self._tasks.spawn(self._check_all())

    async def _check_all(self) -> None:
        try:
            while self._to_check:
                players = [self._to_check.pop() for _ in range(min(len(self._to_check), _CHECKED_AT_ONCE))]
                try:
                    await self._check(players)
                except StoreError:
                    self._to_check.update(players)
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._checking = False

    async def _check(self, players: list[str]) -> None:
        told = {player: self._online.sessions_of(player) for player in players}
        programs = await self._players.programs_among(players)
        signed_out = await self._devices.signed_out(players)
        for player, name in (await self._players.stored_names(players)).items():
            # A record that is only missing may be one that Redis has lost, or has yet to be given back.
            is_deleted = name is None and await self._players.was_deleted(player)
            for session, told_name in told[player].items():
                if session.device in signed_out[player]:
                    session.close_as_signed_out()
                elif self._online.sessions_of(player).get(session) != told_name:
                    continue  # It has gone, or has been renamed since we read.
                elif is_deleted:
                    await self._erase_from_room(session)
                    self._say_deleted(session)
                elif name is not None and (name != told_name or player in programs):
                    await self._rename_in_room(session, name, program=player in programs)
                    if name != told_name and self._online.sessions_of(player).get(session) == told_name:
                        self._online.note(session, name)
                        session.send(replies.Renamed(name=name))

    async def _rename_in_room(self, session: Session, name: str, *, program: bool = False) -> None:
        if visit := self._visits.current(session):
            with contextlib.suppress(RefusedError):  # The room has expired.
                await visit.room.replica.command(
                    lambda room: commands.rename(room, session.player, name, program=program)
                )
