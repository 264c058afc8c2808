"""Who is matched with whom."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Self

from impatience.solver.levels import Level

MOST_RACERS = 4
FIRST_WINDOW = 100
"""How far from a newcomer's rating their opponents' may be."""
WIDENING_PER_SECOND = 40
GATHER_MS = 1500
"""How long two who could race wait for a third and a fourth."""
_BOT_FROM_RATING: dict[Level, int] = {"sharp": 1800, "steady": 1550}


@dataclass(frozen=True, slots=True)
class Ticket:
    """A player's place in the queue. It is stored as its fields in this order, which the scripts rely on."""

    node: str
    id: str
    player: str
    variant: str
    rating: int
    since: int

    @classmethod
    def parse(cls, text: str) -> Self:
        node, id_, player, variant, rating, since = text.split()[:6]
        return cls(node, id_, player, variant, int(rating), int(since))

    @property
    def text(self) -> str:
        return f"{self.node} {self.id} {self.player} {self.variant} {self.rating} {self.since}"


def groups(tickets: Iterable[Ticket], now: int) -> Iterator[list[Ticket]]:
    """The matches to make now. Whoever has waited longest chooses first, and is first in their group."""
    in_order = sorted(tickets, key=lambda ticket: (ticket.variant, *_rung(ticket)))
    for _, of_one_game in groupby(in_order, key=attrgetter("variant")):
        yield from _groups_of_one_game(list(of_one_game), now)


def bot_for(rating: int) -> Level:
    return next((level for level, least in _BOT_FROM_RATING.items() if rating >= least), "casual")


def _groups_of_one_game(free: list[Ticket], now: int) -> Iterator[list[Ticket]]:
    """`free` is in order of rating."""
    taken: set[str] = set()
    for chooser in sorted(free, key=attrgetter("since", "id")):
        if chooser.id in taken:
            continue
        index, reach = bisect_left(free, _rung(chooser), key=_rung), MOST_RACERS - 1
        beside = free[max(index - reach, 0) : index] + free[index + 1 : index + 1 + reach]
        window = FIRST_WINDOW + WIDENING_PER_SECOND * (now - chooser.since) / 1000
        near = [other for other in beside if abs(other.rating - chooser.rating) <= window]
        rivals = sorted(near, key=lambda other: (abs(other.rating - chooser.rating), other.since))[:reach]
        if len(rivals) == reach or any(now - max(chooser.since, each.since) >= GATHER_MS for each in rivals):
            for ticket in (chooser, *rivals):
                taken.add(ticket.id)
                del free[bisect_left(free, _rung(ticket), key=_rung)]
            yield [chooser, *rivals]


def _rung(ticket: Ticket) -> tuple[int, int, str]:
    return ticket.rating, ticket.since, ticket.id
