"""Taking a player out of what features keep outside the player's record."""

from collections.abc import Sequence
from typing import Protocol

from impatience.players.store import References


class Eraser(Protocol):
    @property
    def references_part(self) -> str | None:
        """The set or hash in a player's record that says where this feature mentions them, if any does."""

    async def erase(self, player: str, references: list[str]) -> None: ...


class Erasers:
    def __init__(self, erasers: Sequence[Eraser]) -> None:
        self._erasers = erasers
        self.parts = [eraser.references_part for eraser in erasers if eraser.references_part]

    async def erase(self, player: str, references: References) -> None:
        for eraser in self._erasers:
            await eraser.erase(player, references.get(eraser.references_part or "", []))
