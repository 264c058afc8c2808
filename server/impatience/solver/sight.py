"""What a player can see. Bots and hints get nothing else, so they cannot peek at the stock."""

from dataclasses import dataclass
from typing import Self

from impatience.engine import Card, Game, Variant
from impatience.engine.cards import SUITS


@dataclass(frozen=True, slots=True)
class Sight:
    variant: Variant
    tableau: tuple[tuple[Card, ...], ...]
    waste: tuple[Card, ...]
    foundations: tuple[tuple[int, ...], ...]
    """The heights for each suit, in the order `SHDC`."""
    stock: int
    """How many cards are still to be drawn."""

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            game.variant,
            tuple(map(tuple, game.tableau)),
            tuple(game.waste),
            tuple(tuple(game.foundations[suit]) for suit in SUITS),
            game.stock_left,
        )
