"""One board, and the rules that it follows."""

from collections.abc import Iterator
from typing import Literal, Self

from impatience.engine.cards import DECK, NEXT_UP, RANK, SUITS, Card, label
from impatience.engine.deals import Deal, deal
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.moves import DRAW, FOUNDATION, STOCK, WASTE, Move, parse_move
from impatience.engine.variants import Variant

Status = Literal["playing", "won", "lost"]


class Game:
    """A game in play. Change it only through `push` and `pop`; its lists are there to be read."""

    __slots__ = ("deal", "drawn", "foundations", "history", "homed", "tableau", "variant", "waste")

    def __init__(self, start: Deal) -> None:
        self.deal = start
        self.variant = start.variant
        self.tableau: list[list[Card]] = [list(pile) for pile in start.tableau]
        self.waste: list[Card] = []
        self.drawn = 0
        """How many cards have left the stock."""
        self.foundations: dict[str, list[int]] = {suit: [0] * start.variant.decks for suit in SUITS}
        """For each suit, its foundations' heights, tallest first."""
        self.homed: list[Card] = []
        """The cards on the foundations, in the order in which they went there."""
        self.history: list[Move] = []

    @classmethod
    def from_seed(cls, variant: Variant | str, seed: str) -> Self:
        return cls(deal(variant, seed))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, next first. A player cannot see these."""
        return self.deal.stock[self.drawn :]

    @property
    def stock_left(self) -> int:
        return len(self.deal.stock) - self.drawn

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return len(self.homed)

    @property
    def status(self) -> Status:
        if self.drawn < len(self.deal.stock):
            return "playing"
        if len(self.homed) == self.variant.cards:
            return "won"
        return "playing" if any(self._legal_moves()) else "lost"

    def copy(self) -> Self:
        twin = type(self)(self.deal)
        twin.tableau = [pile.copy() for pile in self.tableau]
        twin.foundations = {suit: heights.copy() for suit, heights in self.foundations.items()}
        twin.waste, twin.drawn = self.waste.copy(), self.drawn
        twin.homed, twin.history = self.homed.copy(), self.history.copy()
        return twin

    def legal_moves(self) -> list[Move]:
        """Every legal move, with each empty pile counted as a target."""
        return list(self._legal_moves())

    def push(self, move: Move | str) -> None:
        """Play a move. An `IllegalMoveError` or a `NotationError` leaves the game as it was."""
        if isinstance(move, str):
            move = parse_move(move)
        self.check(move)
        self.perform(move)

    def check(self, move: Move) -> None:
        """Raise `IllegalMoveError` unless the move is legal."""
        if move.source == STOCK:
            if self.drawn == len(self.deal.stock):
                raise IllegalMoveError.because(Illegal.STOCK_EMPTY)
            return
        if move.source >= len(self.tableau) or move.target >= len(self.tableau):
            pile, last = max(move.source, move.target), len(self.tableau) - 1
            raise IllegalMoveError.because(Illegal.NO_SUCH_PILE, pile=pile, last=last)
        source = self.waste if move.source == WASTE else self.tableau[move.source]
        if not source:
            raise IllegalMoveError.because(
                Illegal.WASTE_EMPTY if move.source == WASTE else Illegal.PILE_EMPTY
            )
        if move.target == FOUNDATION:
            self._check_going_home(source[-1], move.count)
        else:
            self._check_building(source, self.tableau[move.target], move.count)

    def perform(self, move: Move) -> None:
        """Play a move that has passed `check`. The server stores a move between the two."""
        self.history.append(move)
        if move.source == STOCK:
            self.waste.append(self.deal.stock[self.drawn])
            self.drawn += 1
            return
        source = self.waste if move.source == WASTE else self.tableau[move.source]
        if move.target == FOUNDATION:
            card = source.pop()
            heights = self.foundations[card[1]]
            heights[heights.index(RANK[card] - 1)] += 1
            self.homed.append(card)
        else:
            self.tableau[move.target] += source[-move.count :]
            del source[-move.count :]

    def pop(self) -> Move:
        """Take the latest move back, and return it."""
        if not self.history:
            raise IllegalMoveError.because(Illegal.NO_MOVE_TO_TAKE_BACK)
        move = self.history.pop()
        if move.source == STOCK:
            self.waste.pop()
            self.drawn -= 1
            return move
        source = self.waste if move.source == WASTE else self.tableau[move.source]
        if move.target == FOUNDATION:
            card = self.homed.pop()
            heights, rank = self.foundations[card[1]], RANK[card]
            # Lowering the last of equals keeps the heights sorted.
            heights[heights.index(rank) + heights.count(rank) - 1] -= 1
            source.append(card)
        else:
            target = self.tableau[move.target]
            source += target[-move.count :]
            del target[-move.count :]
        return move

    def _check_going_home(self, card: Card, count: int) -> None:
        if count > 1:
            raise IllegalMoveError.because(Illegal.HOME_ONE_AT_A_TIME)
        if RANK[card] - 1 not in self.foundations[card[1]]:
            below = DECK[DECK.index(card) - 1]
            raise IllegalMoveError.because(Illegal.HOME_OUT_OF_ORDER, card=label(card), below=label(below))

    def _check_building(self, source: list[Card], target: list[Card], count: int) -> None:
        if source is target:
            raise IllegalMoveError.because(Illegal.SAME_PILE, card=label(source[-1]))
        if count > 1:
            self._check_run(source, count)
        card = source[-count]
        above = NEXT_UP[card]
        if target and target[-1] != above:
            if above is None:
                raise IllegalMoveError.because(Illegal.KING_DOES_NOT_FIT, card=label(card))
            raise IllegalMoveError.because(Illegal.DOES_NOT_FIT, card=label(card), above=label(above))

    def _check_run(self, source: list[Card], count: int) -> None:
        if source is self.waste:
            raise IllegalMoveError.because(Illegal.WASTE_TOP_ONLY)
        if not self.variant.moves_runs:
            raise IllegalMoveError.because(Illegal.NO_RUNS)
        if count > len(source):
            raise IllegalMoveError.because(Illegal.PILE_TOO_SHORT, count=count)
        if count > _run_length(source):
            raise IllegalMoveError.because(Illegal.NOT_A_RUN)

    def _legal_moves(self) -> Iterator[Move]:
        if self.stock_left:
            yield DRAW
        sources = [
            (place, cards) for place, cards in ((WASTE, self.waste), *enumerate(self.tableau)) if cards
        ]
        # Moves home come first: they are the cheapest proof that a game is not lost.
        for source, cards in sources:
            if RANK[cards[-1]] - 1 in self.foundations[cards[-1][1]]:
                yield Move(source, FOUNDATION)
        for source, cards in sources:
            longest = _run_length(cards) if self.variant.moves_runs and source != WASTE else 1
            for count in range(1, longest + 1):
                above = NEXT_UP[cards[-count]]
                for target, pile in enumerate(self.tableau):
                    if target != source and (not pile or pile[-1] == above):
                        yield Move(source, target, count)


def _run_length(pile: list[Card]) -> int:
    length = 1
    while length < len(pile) and NEXT_UP[pile[-length]] == pile[-length - 1]:
        length += 1
    return length
