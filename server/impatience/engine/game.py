"""One board of any game. Its variant's family has the rules."""

from collections.abc import Sequence
from typing import Literal, Self

from impatience.engine.cards import SUITS, Card
from impatience.engine.deals import Deal, deal
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.families import RULES
from impatience.engine.families.klondike import Trace
from impatience.engine.moves import Move, parse_move
from impatience.engine.variants import Variant

Status = Literal["playing", "won", "lost"]


class Game:
    """A game in play. Change it only through `push` and `pop`; its lists are there to be read."""

    __slots__ = (
        "cells",
        "deal",
        "drawn",
        "face_down",
        "foundations",
        "history",
        "homed",
        "pack",
        "passes",
        "rules",
        "tableau",
        "traces",
        "variant",
        "waste",
    )

    def __init__(self, start: Deal) -> None:
        self.deal = start
        self.variant = start.variant
        self.rules = RULES[start.variant.family]
        self.tableau: list[list[Card]] = [list(pile) for pile in start.tableau]
        self.face_down = self.rules.face_down(start.tableau)
        """How many cards at the bottom of each pile a player cannot see. Empty in a game with none."""
        self.cells: tuple[Card | None, ...] = (None,) * self.rules.cells
        self.waste: list[Card] = []
        self.pack = start.stock
        """The stock as it was when this pass through it began."""
        self.drawn = 0
        """How many cards have left the stock in this pass."""
        self.passes = 0
        """How often the waste has been turned over."""
        self.foundations: dict[str, list[int]] = {suit: [0] * start.variant.decks for suit in SUITS}
        """For each suit, its foundations' heights, tallest first."""
        self.homed: list[Card] = []
        """The cards on the foundations, in the order in which they went there."""
        self.history: list[Move] = []
        self.traces: list[Trace] = []
        """For rules that need more than `history` to take a move back."""

    @classmethod
    def from_seed(cls, variant: Variant | str, seed: str) -> Self:
        return cls(deal(variant, seed))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, next first. In the first pass a player cannot see these."""
        return self.pack[self.drawn :]

    @property
    def stock_left(self) -> int:
        return len(self.pack) - self.drawn

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return len(self.homed)

    @property
    def status(self) -> Status:
        if self.drawn < len(self.pack):
            return "playing"
        if len(self.homed) == self.variant.cards:
            return "won"
        return "playing" if any(self.rules.legal_moves(self)) else "lost"

    def copy(self) -> Self:
        twin = type(self)(self.deal)
        twin.tableau = [pile.copy() for pile in self.tableau]
        twin.foundations = {suit: heights.copy() for suit, heights in self.foundations.items()}
        twin.face_down, twin.cells, twin.waste = self.face_down, self.cells, self.waste.copy()
        twin.pack, twin.drawn, twin.passes = self.pack, self.drawn, self.passes
        twin.homed, twin.history, twin.traces = self.homed.copy(), self.history.copy(), self.traces.copy()
        return twin

    def legal_moves(self) -> list[Move]:
        """Every legal move, with each empty pile or cell counted as a target."""
        return list(self.rules.legal_moves(self))

    def push(self, move: Move | str) -> None:
        """Play a move. An `IllegalMoveError` or a `NotationError` leaves the game as it was."""
        if isinstance(move, str):
            move = parse_move(move)
        self.check(move)
        self.perform(move)

    def push_action(self, moves: Sequence[Move]) -> tuple[Card, ...]:
        """Play all of these moves or none, and return the hidden cards that the last one shows.

        No other may show any, or whether the rest are legal would tell of a card that nobody has seen.
        """
        before, shown = len(self.history), tuple[Card, ...]()
        try:
            for move in moves:
                if shown:
                    raise IllegalMoveError.because(Illegal.SHOWS_A_CARD_TOO_SOON)
                self.check(move)
                shown = self.perform(move)
        except IllegalMoveError:
            while len(self.history) > before:
                self.pop()
            raise
        return shown

    def check(self, move: Move) -> None:
        """Raise `IllegalMoveError` unless the move is legal."""
        self.rules.check(self, move)

    def perform(self, move: Move) -> tuple[Card, ...]:
        """Play a move that has passed `check`, and return the hidden cards that it shows.

        The server stores a move between the two.
        """
        self.history.append(move)
        return self.rules.perform(self, move)

    def pop(self) -> Move:
        """Take the latest move back, and return it."""
        if not self.history:
            raise IllegalMoveError.because(Illegal.NO_MOVE_TO_TAKE_BACK)
        move = self.history.pop()
        self.rules.take_back(self, move)
        return move
