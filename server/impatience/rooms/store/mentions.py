"""The rooms that have a player's name in their logs, as a part of the player's record."""

from impatience.players.store import PlayerStore, record_script
from impatience.runtime.storage.clock import Clock

PART = "rooms"
ROOMS_KEPT = 200

_NOTE = record_script(__file__, "note_room")


class RoomMentions:
    def __init__(self, players: PlayerStore, clock: Clock) -> None:
        self._players, self._clock = players, clock

    async def note(self, player: str, code: str) -> None:
        """Call this before the name is written to the room, so that a deletion cannot miss it."""
        await self._players.change(_NOTE, player, [PART], self._clock.now(), code, ROOMS_KEPT)


def codes_in(references: list[str]) -> list[str]:
    return [reference.partition(" ")[2] for reference in references]
