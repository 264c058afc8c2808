"""FreeCell: every card is dealt face up, and four cells hold one card each."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from impatience.engine.cards import RANKS, Card
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.families.alternating import Alternating
from impatience.engine.families.rules import Cards, put_home, take_from_home
from impatience.engine.moves import CELLS, FOUNDATION, STOCK, WASTE, Move
from impatience.engine.variants import Variant

if TYPE_CHECKING:
    from impatience.engine.game import Game

_MICROSOFT_SEED = re.compile(r"ms-([1-9][0-9]{0,5}|1000000)")


class FreeCell(Alternating):
    cells, is_restorable = len(CELLS), False

    def shuffle(self, variant: Variant, seed: str) -> Cards:
        numbered = _MICROSOFT_SEED.fullmatch(seed)
        return tuple(_microsoft_order(int(numbered[1]))) if numbered else super().shuffle(variant, seed)

    def card_moved(self, game: "Game", move: Move) -> Card:
        return _in_cell(game, move.source) or super().card_moved(game, move)

    def check(self, game: "Game", move: Move) -> None:
        if move.source in (STOCK, WASTE):
            raise IllegalMoveError.because(Illegal.NO_STOCK)
        super().check(game, move)

    def legal_moves(self, game: "Game") -> Iterator[Move]:
        yield from super().legal_moves(game)
        for cell, card in zip(CELLS, game.cells, strict=True):
            if card is None:
                yield from (Move(source, cell) for source, pile in enumerate(game.tableau) if pile)
                continue
            if self._fits_home(game, card):
                yield Move(cell, FOUNDATION)
            yield from self._onto_piles(game, cell, card)

    def _check_other_places(self, game: "Game", move: Move) -> None:
        if move.target in CELLS:
            if not game.tableau[move.source]:
                raise IllegalMoveError.because(Illegal.PILE_EMPTY)
            if _in_cell(game, move.target):
                raise IllegalMoveError.because(Illegal.CELL_FULL)
        elif move.source not in CELLS:
            super()._check_other_places(game, move)
        elif (card := _in_cell(game, move.source)) is None:
            raise IllegalMoveError.because(Illegal.CELL_EMPTY)
        elif move.target == FOUNDATION:
            self._check_going_home(game, card)
        else:
            self._check_fit(card, game.tableau[move.target])

    def perform(self, game: "Game", move: Move) -> Cards:
        _put(game, move.target, _take(game, move.source))
        return ()

    def take_back(self, game: "Game", move: Move) -> None:
        _put(game, move.source, _take(game, move.target))


def _in_cell(game: "Game", place: int) -> Card | None:
    return game.cells[CELLS.index(place)] if place in CELLS else None


def _fill_cell(game: "Game", place: int, card: Card | None) -> None:
    game.cells = tuple(card if cell == place else held for cell, held in zip(CELLS, game.cells, strict=True))


def _take(game: "Game", place: int) -> Card:
    if card := _in_cell(game, place):
        _fill_cell(game, place, None)
        return card
    return take_from_home(game) if place == FOUNDATION else game.tableau[place].pop()


def _put(game: "Game", place: int, card: Card) -> None:
    if place in CELLS:
        _fill_cell(game, place, card)
    elif place == FOUNDATION:
        put_home(game, card)
    else:
        game.tableau[place].append(card)


def _microsoft_order(number: int) -> Iterator[Card]:
    """The number seeds the random numbers of Microsoft's C library, and each picks one of the cards left."""
    left, state = [Card(rank + suit) for rank in RANKS for suit in "CDHS"], number
    while left:
        state = (state * 214013 + 2531011) % 2**31
        picked = (state >> 16) % len(left)
        left[picked], left[-1] = left[-1], left[picked]
        yield left.pop()
