"""The deal that a seed gives. It must never change: stored races hold only their seeds."""

from collections import Counter
from dataclasses import dataclass
from hashlib import sha256

from impatience.engine.cards import DECK, Card
from impatience.engine.errors import DealError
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
    prefix = _utf8(f"{variant.id}:{seed}:")
    order = sorted(range(variant.cards), key=lambda i: sha256(b"%s%d" % (prefix, i)).digest())
    cards = tuple(DECK[i % 52] for i in order)
    dealt = variant.piles * variant.depth
    tableau = tuple(cards[pile : dealt : variant.piles] for pile in range(variant.piles))
    return Deal(variant, tableau, cards[dealt:])


def commitment(seed: str) -> str:
    """The hash that players get at the start, to check the seed against at the end."""
    return sha256(_utf8(f"commit:{seed}")).hexdigest()


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise DealError("The seed is not valid Unicode text.") from None
