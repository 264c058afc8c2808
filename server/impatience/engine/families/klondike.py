"""Klondike: piles that turn up as they are uncovered, and a stock that can be gone through for ever."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from impatience.engine.cards import DECK, RANKS, SUITS, Card
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.families.alternating import Alternating
from impatience.engine.families.rules import Cards, put_home, take_from_home
from impatience.engine.moves import DRAW, STOCK, SUIT_FOUNDATIONS, Move
from impatience.engine.variants import Variant

if TYPE_CHECKING:
    from impatience.engine.deals import Deal
    from impatience.engine.game import Game


class Trace(NamedTuple):
    """What the position after a move does not tell about the one before."""

    pack: Cards
    drawn: int
    face_down: tuple[int, ...]
    homed_at: int
    """For a card that came back from a foundation, its index in `homed`."""


class Klondike(Alternating):
    fills_a_gap = frozenset(card for card in DECK if card[0] == "K")
    draws_alone = is_restorable = False

    def lay_out(self, variant: Variant, cards: Cards) -> tuple[tuple[Cards, ...], Cards]:
        piles: list[list[Card]] = [[] for _ in range(variant.piles)]
        left = iter(cards)
        for row in range(variant.piles):
            for pile, card in zip(piles[row:], islice(left, variant.piles - row), strict=True):
                pile.append(card)
        return tuple(map(tuple, piles)), tuple(left)

    def face_down(self, piles: Sequence[Cards]) -> tuple[int, ...]:
        return tuple(len(pile[:-1]) for pile in piles)

    def shown_by(self, game: "Game", move: Move) -> Cards:
        if move.source == STOCK:
            return () if game.passes else game.stock[: game.variant.draws]
        if move.source >= 0 and len(game.tableau[move.source]) - move.count == game.face_down[move.source]:
            return tuple(game.tableau[move.source][: -move.count][-1:])
        return ()

    def card_moved(self, game: "Game", move: Move) -> Card:
        return _top_of_foundation(game, move.source) or super().card_moved(game, move)

    def mark(self, game: "Game", shown: Cards) -> int:
        """Players come to the hidden cards in any order, so this names the last one shown."""
        return DECK.index(shown[-1]) + 1 if shown else 0

    def cards_marked(self, start: "Deal", action: str, mark: int) -> Cards:
        if not mark or DECK[mark - 1] not in start.stock:
            return (DECK[mark - 1],) if mark else ()
        last = start.stock.index(DECK[mark - 1])
        return start.stock[last - last % start.variant.draws : last + 1]

    def seen_with(self, seen: int, mark: int) -> int:
        """It has a bit for each card."""
        return seen | (1 << mark) >> 1

    def seen_by_both(self, one: int, other: int) -> int:
        return one & other

    def legal_moves(self, game: "Game") -> Iterator[Move]:
        if game.waste and not game.stock_left:
            yield DRAW
        yield from super().legal_moves(game)
        for source in SUIT_FOUNDATIONS if game.home < game.variant.cards else ():
            if card := _top_of_foundation(game, source):
                yield from self._onto_piles(game, source, card)

    def _check_draw(self, game: "Game") -> None:
        if not (game.stock_left or game.waste):
            raise IllegalMoveError.because(Illegal.NOTHING_TO_DRAW)

    def _check_other_places(self, game: "Game", move: Move) -> None:
        if move.source not in SUIT_FOUNDATIONS:
            super()._check_other_places(game, move)
        elif game.home == game.variant.cards:
            raise IllegalMoveError.because(Illegal.GAME_IS_WON)
        elif (card := _top_of_foundation(game, move.source)) is None:
            raise IllegalMoveError.because(Illegal.FOUNDATION_EMPTY)
        else:
            self._check_fit(card, game.tableau[move.target])

    def _misfit(self, card: Card, pile: list[Card]) -> IllegalMoveError:
        return super()._misfit(card, pile) if pile else IllegalMoveError.because(Illegal.ONLY_A_KING)

    def perform(self, game: "Game", move: Move) -> Cards:
        shown, coming_back = self.shown_by(game, move), _top_of_foundation(game, move.source)
        homed_at = game.homed.index(coming_back) if coming_back else -1
        game.traces.append(Trace(game.pack, game.drawn, game.face_down, homed_at))
        if coming_back:
            game.tableau[move.target].append(take_from_home(game, homed_at))
        elif move.source != STOCK:
            if shown:
                game.face_down = tuple(
                    down - (pile == move.source) for pile, down in enumerate(game.face_down)
                )
            super().perform(game, move)
        elif turned := game.stock[: game.variant.draws]:
            game.waste += turned
            game.drawn += len(turned)
        else:
            game.pack, game.drawn, game.passes = tuple(game.waste), 0, game.passes + 1
            game.waste.clear()
        return shown

    def take_back(self, game: "Game", move: Move) -> None:
        before = game.traces.pop()
        if move.source in SUIT_FOUNDATIONS:
            put_home(game, game.tableau[move.target].pop())
            game.homed.insert(before.homed_at, game.homed.pop())
        elif move.source != STOCK:
            super().take_back(game, move)
        elif game.drawn:
            del game.waste[before.drawn - game.drawn :]
        else:
            game.waste += game.pack
            game.passes -= 1
        game.pack, game.drawn, game.face_down = before.pack, before.drawn, before.face_down


def _top_of_foundation(game: "Game", place: int) -> Card | None:
    if place not in SUIT_FOUNDATIONS:
        return None
    suit = SUITS[SUIT_FOUNDATIONS.index(place)]
    (height,) = game.foundations[suit]
    return Card(RANKS[height - 1] + suit) if height else None
