"""What a player can see. Bots and hints get nothing else, so they cannot peek at a hidden card."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any, Self

from impatience.engine.cards import DECK, RANKS, SUITS, Card, label, parse_card
from impatience.engine.deals import Deal
from impatience.engine.errors import DealError, IllegalMoveError
from impatience.engine.game import Game, Status
from impatience.engine.moves import STOCK, Move, parse_move
from impatience.engine.variants import Variant, get_variant


@dataclass(frozen=True, slots=True)
class Sight:
    """A board without its hidden cards. It never changes: `after` gives the next, and `sample` a `Game`."""

    variant: Variant
    tableau: tuple[tuple[Card, ...], ...]
    """The cards that are face up."""
    waste: tuple[Card, ...]
    foundations: tuple[tuple[int, ...], ...]
    """The heights for each suit, in the order `SHDC`."""
    stock: int
    """How many cards are still to be drawn."""
    cells: tuple[Card | None, ...] = ()
    face_down: tuple[int, ...] = ()
    """How many cards lie face down under each pile. Empty in a game with none."""
    stock_cards: tuple[Card, ...] | None = None
    """The stock, next card first, once the waste has been turned over and so all of it has been seen."""

    @classmethod
    def of(cls, game: Game) -> Self:
        piles = game.tableau
        if game.face_down:
            piles = [pile[down:] for pile, down in zip(piles, game.face_down, strict=True)]
        return cls(
            game.variant,
            tuple(map(tuple, piles)),
            tuple(game.waste),
            tuple([tuple(game.foundations[suit]) for suit in SUITS]),
            game.stock_left,
            game.cells,
            game.face_down,
            game.stock if game.passes else None,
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
                tuple(card and parse_card(card) for card in board.get("cells", ())),
                tuple(board.get("face_down", ())),
                tuple(map(parse_card, board["stock_cards"])) if "stock_cards" in board else None,
            )
            sight._over(sight.unseen)
        except (AttributeError, KeyError, TypeError):
            raise DealError("A board has a tableau, a waste, foundations and a stock's count.") from None
        return sight

    def as_board(self) -> dict[str, Any]:
        """What `from_board` reads. It has no field for what the game lacks."""
        board = {
            "tableau": list(map(list, self.tableau)),
            "waste": list(self.waste),
            "stock": self.stock,
            "foundations": dict(zip(SUITS, map(list, self.foundations), strict=True)),
        }
        if self.cells:
            board["cells"] = list(self.cells)
        if self.face_down:
            board["face_down"] = list(self.face_down)
        if self.stock_cards is not None:
            board["stock_cards"] = list(self.stock_cards)
        return board

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(map(sum, self.foundations))

    @property
    def status(self) -> Status:
        return "playing" if self.stock else self._over(self.unseen).status

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The hidden cards, by suit and rank. Anyone can work them out, but not where each one is."""
        seen = Counter(chain(*self.tableau, self._off_the_piles(), self.stock_cards or ()))
        return tuple(card for card in DECK for _ in range(self.variant.decks - seen[card]))

    def legal_moves(self) -> list[Move]:
        """Every legal move, with each empty pile or cell counted as a target."""
        return self._over(self.unseen).legal_moves()

    def is_legal(self, move: Move | str) -> bool:
        return _as_move(move) in self.legal_moves()

    def card(self, move: Move | str) -> Card | None:
        """The card that a legal move shifts: of a run, the highest. None for a draw."""
        move, game = _as_move(move), self._over(self.unseen)
        game.check(move)
        return None if move.source == STOCK else game.rules.card_moved(game, move)

    def after(self, *moves: Move | str, card: str | Sequence[str] | None = None) -> Self:
        """The board after these moves. One of them may show a hidden card, if `card` says which it is.

        For a draw of three, give them all, in the order turned.
        """
        game = self._over(self.unseen)
        for move in map(_as_move, moves):
            game.check(move)
            if stand_ins := game.rules.shown_by(game, move):
                game, card = self.of(game)._showing(stand_ins, card, move), None
            game.perform(move)
        return self.of(game)

    def sample(self, seed: int | str | random.Random | None = None) -> Game:
        """A whole game that looks like this, with the unseen cards shuffled into the hidden places.

        Its history begins here, so its `deal` is made up. With no seed, `random.seed` governs the shuffle.
        """
        hidden = list(self.unseen)
        if seed is None:
            random.shuffle(hidden)
        else:
            (seed if isinstance(seed, random.Random) else random.Random(seed)).shuffle(hidden)
        return self._over(hidden)

    def __str__(self) -> str:
        tops = [
            label(Card(RANKS[height - 1] + suit))
            for suit, heights in zip(SUITS, self.foundations, strict=True)
            for height in heights
            if height
        ]
        piles = [
            ["##"] * down + list(map(label, pile))
            for pile, down in zip(self.tableau, self._face_down_counts(), strict=True)
        ]
        rows = [[f"t{number}" for number in range(len(piles))], *zip_longest(*piles, fillvalue="")]
        lines = [" ".join(cell.rjust(3) for cell in row).rstrip() for row in rows]
        lines.append(f"Home: {' '.join(tops) or 'none'}")
        if self.cells:
            lines.append(f"Cells: {' '.join(label(card) if card else '--' for card in self.cells)}")
        if self.variant.draws:
            lines += f"Waste: {' '.join(map(label, self.waste)) or 'none'}", f"Stock: {self.stock}"
        return "\n".join(lines)

    def _face_down_counts(self) -> tuple[int, ...]:
        return self.face_down or (0,) * len(self.tableau)

    def _off_the_piles(self) -> list[Card]:
        return [*self._cards_home(), *filter(None, self.cells), *self.waste]

    def _cards_home(self) -> list[Card]:
        return [
            Card(rank + suit)
            for suit, heights in zip(SUITS, self.foundations, strict=True)
            for height in heights
            for rank in RANKS[:height]
        ]

    def _showing(self, stand_ins: Sequence[Card], named: str | Sequence[str] | None, move: Move) -> Game:
        """This position as a game in which the move shows the named cards, in place of its stand-ins."""
        cards = list(map(parse_card, [named] if isinstance(named, str) else named or ()))
        if len(cards) != len(stand_ins):
            raise IllegalMoveError(
                "A draw turns an unseen card. Draw once, and name it with card=."
                if move.source == STOCK and len(stand_ins) == 1
                else f"{move} shows {len(stand_ins)} unseen. Play one such move, and name them with card=."
            )
        hidden = list(self.unseen)
        first = hidden.index(stand_ins[0])
        for card in cards:
            if card not in hidden:
                raise IllegalMoveError(
                    f"{label(card)} is not {'hidden' if self.face_down else 'in the stock'}."
                )
            hidden.remove(card)
        return self._over([*hidden[:first], *cards, *hidden[first:]])

    def _over(self, hidden: Sequence[Card]) -> Game:
        """This position as a game, so that the rules are stated only once. `hidden` begins with the stock."""
        places = sum(self.face_down) + (self.stock if self.stock_cards is None else 0)
        if len(hidden) != places:
            raise DealError(f"{len(hidden)} cards of {self.variant.name} are unseen, not {places}.")
        left = chain(self.stock_cards or (), hidden)
        stock = tuple(islice(left, self.stock))
        piles = [
            (*islice(left, down), *pile)
            for pile, down in zip(self.tableau, self._face_down_counts(), strict=True)
        ]
        # A deal must hold every card, so those that have left the piles and the stock are dealt too.
        gone = self._off_the_piles()
        if self.variant.draws:
            game = Game(Deal(self.variant, tuple(piles), (*gone, *stock)))
            game.drawn, game.passes = len(gone), int(self.stock_cards is not None)
        else:
            game = Game(Deal(self.variant, ((*gone, *piles[0]), *piles[1:]), ()))
            del game.tableau[0][: len(gone)]
        game.homed, game.waste = self._cards_home(), list(self.waste)
        game.cells, game.face_down = self.cells or game.cells, self.face_down
        game.foundations = dict(zip(SUITS, map(list, self.foundations), strict=True))
        return game


def _as_move(move: Move | str) -> Move:
    return parse_move(move) if isinstance(move, str) else move
