"""How far a position looks from a win: the sum of what its piles and its waste cost."""

from dataclasses import astuple, dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Self

LOW = [(13 - card % 16) / 12 for card in range(64)]
"""How early a card is needed: from 1 for an ace to 0 for a king."""


@dataclass(frozen=True, slots=True)
class Weights:
    """What each feature of a position costs. A name that ends in `_low` is scaled by the card's `LOW`."""

    card: float
    """Any card in the tableau."""
    card_low: float
    floor_low: float
    """The bottom card of a pile, where a high card leaves room for a longer run."""
    stray: float
    """A card that lies on anything but its successor."""
    stray_buries: float
    """For the summed `LOW` beneath a stray."""
    stray_blocks: float
    """For each lower card of its own suit beneath a stray."""
    gap: float
    """The reward for the first empty pile."""
    gap_decay: float
    """Each further empty pile is worth this much of the one before."""
    waste: float
    """Any card in the waste."""
    waste_low: float
    waste_late: float
    """Extra for a card drawn last, and as much off for the one drawn first."""
    waste_run: float
    """Off for a card on its predecessor: the two come off as a run."""
    waste_twin: float
    """For each copy of the card that is in the waste already."""
    stranded: float
    """For each card that cannot go home until this one has left the waste."""
    stranded_run: float
    """For each further pile that such cards will need."""
    stranded_before: float
    """For each pile that is needed on account of the waste beneath."""
    effort: float
    """Any step, so that of two ways to one end the shorter is taken."""

    def shaken(self, rng: Random, spread: float) -> Self:
        """The same judgement with other weights."""
        return type(self)(*(weight * rng.lognormvariate(0, spread) for weight in astuple(self)))


class Stack:
    """A pile or a waste. Each is built and priced once, then shared by every position that holds it."""

    __slots__ = ("base", "below", "cards", "cost", "key", "load", "run", "shape", "strain", "top", "wants")

    def __init__(self, below: "Stack | None" = None, card: int = 0, key: int = 0) -> None:
        self.below: Stack = below or self
        self.top = card
        self.key = key
        """Random, so that the sum over a position's stacks identifies it in any order of its piles."""
        self.cards: bytes = below.cards + bytes((card,)) if below else b""
        self.cost = 0.0
        self.load = 0.0
        """What makes the next card dearer: a pile's summed `LOW`, or the piles that a waste will need."""
        self.strain = 0.0
        """What the top run's first card costs by lying where it does."""
        if below and below.top == card + 1:
            self.run: int = below.run + 1
            self.base: Stack = below.base
            """What lies under the top run."""
            self.shape: int = below.shape
            """A key that ignores what moves to and fro: all but the first card of the top run."""
        else:
            self.run, self.base, self.shape = 1, self.below, key if self.below.top else 0
        self.wants = card + self.run
        """The card that the whole top run may move onto."""


class Prices:
    """Builds stacks and prices them by one set of weights."""

    def __init__(self, weights: Weights, piles: int) -> None:
        self._weights = weights
        self._new_key = Random(0).getrandbits
        self._piles: dict[int, Stack] = {}
        self._wastes: dict[int, Stack] = {}
        self.empty = Stack()
        self.card = [weights.card + weights.card_low * low for low in LOW]
        self.floor = [weights.floor_low * low for low in LOW]
        rewards = (-weights.gap * min(weights.gap_decay, 1) ** gaps for gaps in range(piles + 1))
        self.gaps = list(accumulate(rewards, initial=0.0))

    def pile_with(self, below: Stack, card: int) -> Stack:
        if pile := self._piles.get(below.key + card):
            return pile
        pile = self._piles[below.key + card] = Stack(below, card, self._new_key(58))
        pile.load = below.load + LOW[card]
        pile.cost = below.cost + self.card[card]
        if pile.run > 1:
            pile.strain = below.strain
            return pile
        if below.top:
            weights = self._weights
            blocked = sum(card & 48 < other < card for other in below.cards)
            pile.strain = weights.stray + weights.stray_buries * below.load + weights.stray_blocks * blocked
        else:
            pile.strain = self.floor[card]
        pile.cost += pile.strain
        return pile

    def waste_with(self, below: Stack, card: int, lateness: float = 0) -> Stack:
        """`lateness` runs from -1 for the first card of the stock to 1 for the last."""
        if waste := self._wastes.get(below.key + card):
            return waste
        waste = self._wastes[below.key + card] = Stack(below, card, self._new_key(58))
        weights = self._weights
        cards, runs = _strands(below.cards.translate(None, _OTHER_SUITS[card // 16]), card)
        waste.load = below.load + runs
        waste.cost = (
            below.cost
            + weights.waste
            + weights.waste_low * LOW[card]
            + weights.waste_late * lateness
            - weights.waste_run * (below.top == card - 1)
            + weights.waste_twin * below.cards.count(card)
            + weights.stranded * cards
            + weights.stranded_run * runs
            + weights.stranded_before * below.load
        )
        return waste


_OTHER_SUITS = [bytes(card for card in range(64) if card // 16 != suit) for suit in range(4)]


@lru_cache(maxsize=4096)
def _strands(buried: bytes, card: int) -> tuple[int, int]:
    """How many more cards and runs are stranded when `card` joins others of its suit in the waste."""
    (cards, runs), (cards_before, runs_before) = _stranded(buried + bytes((card,))), _stranded(buried)
    return cards - cards_before, runs - runs_before


def _stranded(buried: bytes) -> tuple[int, int]:
    """The cards that must wait in the tableau for these of one suit, and the fewest runs that hold them.

    Each buried copy of a card stops one foundation, and so one copy of every higher card.
    """
    copies = [0] * 14
    for card in buried:
        copies[card % 16] += 1
    cards = runs = stopped = previous = 0
    for count in copies:
        stopped = max(stopped, count)
        waiting = stopped - count
        cards += waiting
        runs += max(0, waiting - previous)
        previous = waiting
    return cards, runs
