"""A player who declares themselves a program stays one, and leaves every ranking that they were on."""

from collections.abc import Sequence

from impatience.players.erasers import Eraser, Erasers
from impatience.players.store import PlayerStore


class Programs:
    def __init__(self, players: PlayerStore, rankings: Sequence[Eraser]) -> None:
        self._players, self._rankings = players, Erasers(rankings)

    async def declare(self, player: str) -> None:
        # Before the mark, so that a hello which is cut short does it again. After, for what came meanwhile.
        await self._withdraw(player)
        await self._players.mark_as_program(player)
        await self._withdraw(player)

    async def _withdraw(self, player: str) -> None:
        await self._rankings.erase(player, await self._players.references(player, self._rankings.parts))
