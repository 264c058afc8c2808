"""How far a position looks from a win: the sum of what its piles and its waste cost."""

from random import Random
from typing import NamedTuple, Self

LOW = [(13 - card % 16) / 12 for card in range(64)]
"""How early a card is needed: from 1 for an ace to 0 for a king."""

_KEY_MASK = (1 << 56) - 1


class Weights(NamedTuple):
    card: float = 0.7
    """Any card in the tableau."""
    card_low: float = 1.9
    floor_low: float = 1.0
    """The bottom card of a pile, where a high card leaves room for a longer run."""
    stray: float = 1.2
    """A card that lies on anything but its successor."""
    stray_buries: float = 0.5
    stray_blocks: float = 2.3
    """For each lower card of its own suit beneath it."""
    gap: float = 17.0
    """The reward for the first empty pile."""
    gap_decay: float = 0.5
    waste: float = 4.9
    waste_low: float = 7.6
    waste_buries: float = 0.13
    effort: float = 0.05
    """Any step, so that of two ways to one end the shorter is taken."""

    def shaken(self, rng: Random, spread: float) -> Self:
        """The same judgement with other tastes."""
        return self._make(weight * rng.lognormvariate(0, spread) for weight in self)


class Stack:
    """A pile or a waste. Each is built and priced once, then shared by every position that holds it."""

    __slots__ = ("base", "below", "cards", "cost", "grown", "key", "low", "run", "strain", "top", "wants")

    def __init__(self, below: "Stack | None" = None, card: int = 0, key: int = 0) -> None:
        self.below: Stack = below or self
        self.top = card
        self.key = key
        self.grown: dict[int, Stack] = {}
        self.cards: bytes = below.cards + bytes((card,)) if below else b""
        self.low: float = below.low + LOW[card] if below else 0.0
        self.cost = 0.0
        self.strain = 0.0
        """What the top run's first card costs by lying where it does."""
        if below and below.top == card + 1:
            self.run: int = below.run + 1
            self.base: Stack = below.base
        else:
            self.run, self.base = 1, self.below
        self.wants = card + self.run
        """The card that the whole top run may move onto."""


class Prices:
    """Builds stacks and prices them by one set of weights."""

    def __init__(self, weights: Weights, piles: int) -> None:
        self.weights = weights
        self.no_pile, self.no_waste = Stack(), Stack()
        self.card = [weights.card + weights.card_low * low for low in LOW]
        self.floor = [weights.floor_low * low for low in LOW]
        self.gaps = [
            -weights.gap * sum(min(weights.gap_decay, 1) ** n for n in range(gaps))
            for gaps in range(piles + 2)
        ]
        self._keys = Random(0)

    def pile_with(self, below: Stack, card: int) -> Stack:
        if pile := below.grown.get(card):
            return pile
        pile = below.grown[card] = Stack(below, card, self._keys.getrandbits(60))
        weights = self.weights
        pile.cost = below.cost + self.card[card]
        if pile.run > 1:
            pile.strain = below.strain
            return pile
        if below.top:
            blocked = sum(card & 48 < other < card for other in below.cards)
            pile.strain = weights.stray + weights.stray_buries * below.low + weights.stray_blocks * blocked
        else:
            pile.strain = self.floor[card]
        pile.cost += pile.strain
        return pile

    def waste_with(self, below: Stack, card: int) -> Stack:
        if waste := below.grown.get(card):
            return waste
        waste = below.grown[card] = Stack(below, card, self._keys.getrandbits(60))
        weights = self.weights
        waste.cost = below.cost + weights.waste + weights.waste_low * LOW[card]
        if abs(below.top - card) != 1:
            waste.cost += weights.waste_buries * below.low
        return waste
