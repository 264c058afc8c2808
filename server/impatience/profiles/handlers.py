"""A player's requests about themselves."""

import asyncio

from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.players.store import PlayerStore
from impatience.profiles.export import Exports
from impatience.profiles.identity import IdentityChanges
from impatience.profiles.service import Profiles
from impatience.protocol import frames, replies, requests
from impatience.protocol.refusals import Refusal, require


class ProfileHandlers:
    def __init__(
        self,
        profiles: Profiles,
        exports: Exports,
        changes: IdentityChanges,
        players: PlayerStore,
        limits: Limits,
    ) -> None:
        self._profiles, self._changes, self._players, self._limits = profiles, changes, players, limits
        self._exports = exports

    @handles(requests.AskProfile)
    async def profile(self, session: Session, request: requests.AskProfile) -> replies.Profile:
        self._limits.requests.spend(session.address)
        require(await self._players.exists(session.player), Refusal.PLAYER_DELETED)
        return await self._profiles.of(session.player, with_entries=request.entries)

    @handles(requests.AskExport)
    async def export(self, session: Session, request: requests.AskExport) -> None:
        self._limits.exports.spend(session.player)
        parts = await self._exports.of(session)
        # Python lets go of its lock while it joins megabytes.
        session.socket.send(await asyncio.to_thread(frames.frame_parts, parts, request.id))

    @handles(requests.Rename)
    async def rename(self, session: Session, request: requests.Rename) -> replies.Renamed:
        await self._changes.rename(session, request.name)
        return replies.Renamed(name=request.name)

    @handles(requests.Forget)
    async def forget(self, session: Session, request: requests.Forget) -> None:
        await self._changes.delete(session, request.id)
