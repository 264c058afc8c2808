"""The deal that a seed gives. It must never change: stored races hold only their seeds."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from impatience.engine.cards import DECK, Card
from impatience.engine.errors import DealError
from impatience.engine.families import RULES
from impatience.engine.variants import Variant, get_variant


@dataclass(frozen=True, slots=True)
class Deal:
    """A starting position. Piles list their cards bottom first, and the stock in the order drawn."""

    variant: Variant
    tableau: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]

    def __post_init__(self) -> None:
        variant = self.variant
        if len(self.tableau) != variant.piles:
            raise DealError(f"{variant.name} has {variant.piles} piles, not {len(self.tableau)}.")
        if self.stock and not variant.draws:
            raise DealError(f"{variant.name} has no stock.")
        counts = Counter(card for pile in (*self.tableau, self.stock) for card in pile)
        faults = [
            _miscount(card, counts[card], variant.decks)
            for card in dict.fromkeys((*DECK, *counts))
            if counts[card] != (variant.decks if card in _CARDS else 0)
        ]
        if faults:
            more = f", and {len(faults) - 6} more" if len(faults) > 6 else ""
            raise DealError(f"The cards are not a {variant.name} pack: {', '.join(faults[:6])}{more}.")


_CARDS = frozenset(DECK)


def _miscount(card: Card, count: int, decks: int) -> str:
    if card not in _CARDS:
        return f"{card!r} is not a card"
    if count == 0:
        return f"{card} is missing"
    if decks == 1 and count == 2:
        return f"{card} is doubled"
    return f"{card} appears {'once' if count == 1 else f'{count} times'} instead of {decks}"


def deal(variant: Variant | str, seed: str) -> Deal:
    """Shuffle the pack by `seed` and lay it out."""
    variant = get_variant(variant)
    rules = RULES[variant.family]
    return Deal(variant, *rules.lay_out(variant, rules.shuffle(variant, _valid(seed))))


@cache
def stock_size(variant: Variant) -> int:
    """At the deal."""
    return len(deal(variant, "").stock)


def commitment(seed: str) -> str:
    """The hash that players get at the start, to check the seed against at the end."""
    return sha256(f"commit:{_valid(seed)}".encode()).hexdigest()


def _valid(seed: str) -> str:
    try:
        return f"{seed}".encode().decode()
    except UnicodeEncodeError:
        raise DealError("The seed is not valid Unicode text.") from None
