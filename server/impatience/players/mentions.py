"""The rooms or the tournaments that mention a player, as a part of the player's record."""

from impatience.players.store import PlayerStore, record_script
from impatience.runtime.storage.clock import Clock

ROOMS, TOURNAMENTS = PARTS = ("rooms", "tournaments")
KEPT = 200

_MENTION = record_script(__file__, "mention")


class Mentions:
    def __init__(self, players: PlayerStore, clock: Clock, part: str) -> None:
        self._players, self._clock, self._part = players, clock, part

    async def note(self, player: str, code: str) -> None:
        """Call this before the player is written there, so that a deletion cannot miss it."""
        await self._players.change(_MENTION, player, [self._part], self._clock.now(), code, KEPT)

    async def codes(self, player: str) -> list[str]:
        return codes_in((await self._players.references(player, [self._part]))[self._part])


def codes_in(references: list[str]) -> list[str]:
    """The latest first."""
    return [reference.partition(" ")[2] for reference in sorted(references, reverse=True)]
