"""What a player can see. Bots and hints get nothing else, so they cannot peek at the stock."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any, Self

from impatience.engine.cards import DECK, RANKS, SUITS, Card, label, parse_card
from impatience.engine.deals import Deal
from impatience.engine.errors import DealError, IllegalMoveError
from impatience.engine.game import Game, Status
from impatience.engine.moves import DRAW, STOCK, WASTE, Move, parse_move
from impatience.engine.variants import Variant, get_variant


@dataclass(frozen=True, slots=True)
class Sight:
    """A board with its stock face down. It never changes: `after` gives the next, and `sample` a `Game`."""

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

    @classmethod
    def from_board(cls, variant: Variant | str, board: Mapping[str, Any]) -> Self:
        """Read a `board` of the protocol. Raises `DealError` if its cards do not make the variant's pack."""
        try:
            sight = cls(
                get_variant(variant),
                tuple(tuple(map(parse_card, pile)) for pile in board["tableau"]),
                tuple(map(parse_card, board["waste"])),
                tuple(tuple(sorted(board["foundations"][suit], reverse=True)) for suit in SUITS),
                board["stock"],
            )
            sight._over(sight.unseen)
        except (AttributeError, KeyError, TypeError):
            raise DealError("A board has a tableau, a waste, foundations and a stock's count.") from None
        return sight

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(map(sum, self.foundations))

    @property
    def status(self) -> Status:
        return "playing" if self.stock else self._over(()).status

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the stock, by suit and rank. Anyone can work them out, but not their order."""
        seen = Counter(chain(*self.tableau, self.waste, self._cards_home()))
        return tuple(card for card in DECK for _ in range(self.variant.decks - seen[card]))

    def legal_moves(self) -> list[Move]:
        """Every legal move, with each empty pile counted as a target."""
        return self._over(self.unseen).legal_moves()

    def is_legal(self, move: Move | str) -> bool:
        return _as_move(move) in self.legal_moves()

    def card(self, move: Move | str) -> Card | None:
        """The card that a legal move shifts: of a run, the highest. None for a draw."""
        move = _as_move(move)
        self._over(self.unseen).check(move)
        if move.source == STOCK:
            return None
        return self.waste[-1] if move.source == WASTE else self.tableau[move.source][-move.count]

    def after(self, *moves: Move | str, card: str | None = None) -> Self:
        """The board after these moves. One of them may be a draw, if `card` says what it turns."""
        played, stock = [_as_move(move) for move in moves], list(self.unseen)
        if stock and DRAW in played:
            if card is None or played.count(DRAW) > 1:
                raise IllegalMoveError("A draw turns an unseen card. Draw once, and name it with card=.")
            if (turned := parse_card(card)) not in stock:
                raise IllegalMoveError(f"{label(turned)} is not in the stock.")
            stock.insert(0, stock.pop(stock.index(turned)))
        game = self._over(stock)
        for move in played:
            game.push(move)
        return self.of(game)

    def sample(self, seed: int | str | random.Random | None = None) -> Game:
        """A whole game that looks like this, with the unseen cards shuffled into its stock.

        Its history begins here, so its `deal` is made up. With no seed, `random.seed` governs the shuffle.
        """
        stock = list(self.unseen)
        if seed is None:
            random.shuffle(stock)
        else:
            (seed if isinstance(seed, random.Random) else random.Random(seed)).shuffle(stock)
        return self._over(stock)

    def __str__(self) -> str:
        tops = [
            label(Card(RANKS[height - 1] + suit))
            for suit, heights in zip(SUITS, self.foundations, strict=True)
            for height in heights
            if height
        ]
        rows = [
            [f"t{number}" for number in range(len(self.tableau))],
            *zip_longest(*(map(label, pile) for pile in self.tableau), fillvalue=""),
        ]
        return "\n".join(
            [
                *(" ".join(cell.rjust(3) for cell in row).rstrip() for row in rows),
                f"Home: {' '.join(tops) or 'none'}",
                f"Waste: {' '.join(map(label, self.waste)) or 'none'}",
                f"Stock: {self.stock}",
            ]
        )

    def _cards_home(self) -> list[Card]:
        return [
            Card(rank + suit)
            for suit, heights in zip(SUITS, self.foundations, strict=True)
            for height in heights
            for rank in RANKS[:height]
        ]

    def _over(self, stock: Sequence[Card]) -> Game:
        """This position as a game with that stock, so that the rules are stated only once."""
        if len(stock) != self.stock:
            raise DealError(f"{len(stock)} cards of {self.variant.name} are unseen, not {self.stock}.")
        homed = self._cards_home()
        game = Game(Deal(self.variant, self.tableau, (*homed, *self.waste, *stock)))
        game.drawn, game.homed, game.waste = len(homed) + len(self.waste), homed, list(self.waste)
        game.foundations = dict(zip(SUITS, map(list, self.foundations), strict=True))
        return game


def _as_move(move: Move | str) -> Move:
    return parse_move(move) if isinstance(move, str) else move
