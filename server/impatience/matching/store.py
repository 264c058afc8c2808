"""The queue. A player has a ticket, a match, or neither. Both have one hash tag, so a change is one step."""

from collections.abc import Sequence
from dataclasses import dataclass

from impatience.matching.model import Ticket
from impatience.runtime.config import DAY
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script

SILENCE_MS = 2000
"""A node that has not surveyed the queue for this long loses its tickets."""
_IDLE_SECONDS = 60

_ENTER, _WITHDRAW, _SURVEY, _CLAIM = (
    Script.beside(__file__, name) for name in ("enter", "withdraw", "survey", "claim")
)


@dataclass(frozen=True, slots=True)
class Match:
    """A player's latest match. Its room says whether it is over."""

    code: str
    ticket: str
    """The id of the ticket that it was made from."""
    made_at: int


class QueueStore:
    references_part = None

    def __init__(self, database: Database) -> None:
        self._database, self._clock = database, database.clock
        self._tickets, self._nodes = (database.keys.name("queue", part) for part in ("tickets", "nodes"))

    async def enter(self, ticket: Ticket, past: Match | None = None) -> Match | None:
        """Store the ticket, unless its player has a match that is not known to be `past`. Returns that."""
        keys = [self._tickets, self._nodes, self._match_key(ticket.player)]
        args = ticket.player, ticket.text, ticket.node, self._clock.now(), past.code if past else ""
        return _match(await self._database.script(_ENTER, keys, *args, _IDLE_SECONDS))

    async def withdraw(self, ticket: Ticket) -> Match | None:
        """Returns the match that was made from the ticket, if this came too late."""
        keys = [self._tickets, self._match_key(ticket.player)]
        match = _match(await self._database.script(_WITHDRAW, keys, ticket.player, ticket.text))
        return match if match and match.ticket == ticket.id else None

    async def survey(self, node: str) -> dict[str, Ticket]:
        """Every ticket, by its player."""
        now = self._clock.now()
        text = await self._database.script(
            _SURVEY, [self._tickets, self._nodes], node, now, now - SILENCE_MS, _IDLE_SECONDS
        )
        return {ticket.player: ticket for ticket in map(Ticket.parse, text.splitlines())}

    async def claim(self, group: Sequence[Ticket], code: str) -> bool:
        """False if any of the tickets has gone, and then nothing has changed."""
        keys = [self._tickets, *(self._match_key(ticket.player) for ticket in group)]
        tickets = (ticket.text for ticket in group)
        return bool(await self._database.script(_CLAIM, keys, code, self._clock.now(), DAY, *tickets))

    async def matches(self, players: Sequence[str]) -> list[Match | None]:
        return list(map(_match, await self._database.get_many([self._match_key(each) for each in players])))

    async def erase(self, player: str, references: list[str]) -> None:
        await self._database.pipeline(
            lambda steps: steps.hdel(self._tickets, player).delete(self._match_key(player))
        )

    def _match_key(self, player: str) -> str:
        return self._database.keys.name("queue", "match", player)


def _match(text: str | None) -> Match | None:
    if text is None:
        return None
    code, ticket, made_at = text.split()[:3]
    return Match(code, ticket, int(made_at))
