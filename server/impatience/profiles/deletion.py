"""Deleting a player: their record, and every mention of them that a feature keeps outside it."""

from collections.abc import Sequence
from typing import Protocol

from impatience.players.store import PlayerStore, References


class Eraser(Protocol):
    references_part: str
    """The set in a player's record that says where this feature mentions them."""

    async def erase(self, player: str, references: list[str]) -> None: ...


class PlayerDeletion:
    def __init__(self, players: PlayerStore, erasers: Sequence[Eraser]) -> None:
        self._players, self._erasers = players, erasers

    async def delete(self, player: str) -> None:
        # The record outlasts the first pass, so that a player whose request was cut short can ask again.
        # The second pass is for whatever was written meanwhile. Nothing is written for a deleted player.
        parts = [eraser.references_part for eraser in self._erasers]
        await self._erase(player, await self._players.references(player, parts))
        await self._erase(player, await self._players.delete(player, parts))

    async def _erase(self, player: str, references: References) -> None:
        for eraser in self._erasers:
            await eraser.erase(player, references[eraser.references_part])
