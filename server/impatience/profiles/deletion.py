"""Deleting a player: their record, and every mention of them that a feature keeps outside it."""

from collections.abc import Sequence

from impatience.players.erasers import Eraser, Erasers
from impatience.players.store import PlayerStore


class PlayerDeletion:
    def __init__(self, players: PlayerStore, erasers: Sequence[Eraser]) -> None:
        self._players, self._erasers = players, Erasers(erasers)

    async def delete(self, player: str) -> None:
        # The record outlasts the first pass, so that a player whose request was cut short can ask again.
        # The second pass is for whatever was written meanwhile. Nothing is written for a deleted player.
        parts = self._erasers.parts
        await self._erasers.erase(player, await self._players.references(player, parts))
        await self._erasers.erase(player, await self._players.delete(player, parts))
