"""What is asked of a game's rules, with the answers that most games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, ClassVar

from impatience.engine.cards import DECK, RANK, Card, label
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.moves import CELLS, DRAW, FOUNDATION, STOCK, WASTE, Move
from impatience.engine.variants import Variant

if TYPE_CHECKING:
    from impatience.engine.deals import Deal
    from impatience.engine.game import Game

Cards = tuple[Card, ...]


class Rules(ABC):
    """They keep nothing. A `Game` holds the position, and hands itself to its rules."""

    lies_on: ClassVar[Mapping[Card, Cards]]
    """For each card, those that it may be built on."""
    fills_a_gap: ClassVar[frozenset[Card]] = frozenset(DECK)
    """The cards that may go into an empty pile."""
    cells: ClassVar[int] = 0
    draws_alone: ClassVar[bool] = True
    """Whether a draw must be the only move of its action."""
    is_restorable: ClassVar[bool] = True
    """Whether piles, waste, foundations and `drawn` are all of a position. If not, it must be replayed."""

    # The deal

    def shuffle(self, variant: Variant, seed: str) -> Cards:
        prefix = f"{variant.id}:{seed}:".encode()
        order = sorted(range(variant.cards), key=lambda i: sha256(b"%s%d" % (prefix, i)).digest())
        return tuple(DECK[i % 52] for i in order)

    def lay_out(self, variant: Variant, cards: Cards) -> tuple[tuple[Cards, ...], Cards]:
        """The piles and the stock."""
        dealt = variant.piles * variant.depth
        return tuple(cards[pile : dealt : variant.piles] for pile in range(variant.piles)), cards[dealt:]

    # What a player sees

    def face_down(self, piles: Sequence[Cards]) -> tuple[int, ...]:
        """How many cards of each pile are dealt face down. Empty if the game has no such cards."""
        return ()

    def shown_by(self, game: "Game", move: Move) -> Cards:
        """The hidden cards that a legal move would show."""
        return (game.pack[game.drawn],) if move.source == STOCK else ()

    def card_moved(self, game: "Game", move: Move) -> Card:
        """For a legal move other than a draw. Of a run, the highest."""
        return (game.waste if move.source == WASTE else game.tableau[move.source])[-move.count]

    # What a run has seen. It keeps one byte for each action, its *mark*, and one number for all, `seen`.

    def mark(self, game: "Game", shown: Cards) -> int:
        """For an action that has just led to this position, and shown these cards."""
        return game.drawn

    def cards_marked(self, start: "Deal", action: str, mark: int) -> Cards:
        """The cards that an action showed."""
        return (start.stock[mark - 1],) if action == "draw" else ()

    def seen_with(self, seen: int, mark: int) -> int:
        """`seen` after one more action. It begins at 0, and to have seen more makes it larger."""
        return mark if mark > seen else seen  # `max` would take a twentieth of a move.

    def seen_by_both(self, one: int, other: int) -> int:
        return min(one, other)

    # Which moves are legal

    def check(self, game: "Game", move: Move) -> None:
        """Raise `IllegalMoveError` unless the move is legal. The error tells nothing of a hidden card."""
        source, target, piles = move.source, move.target, game.tableau
        if source >= len(piles) or target >= len(piles):
            raise IllegalMoveError.because(
                Illegal.NO_SUCH_PILE, pile=max(source, target), last=len(piles) - 1
            )
        if source == STOCK:
            self._check_draw(game)
        elif source < STOCK or target < STOCK:
            self._check_other_places(game, move)
        elif not (cards := game.waste if source == WASTE else piles[source]):
            raise IllegalMoveError.because(Illegal.WASTE_EMPTY if source == WASTE else Illegal.PILE_EMPTY)
        elif target == FOUNDATION:
            self._check_going_home(game, cards[-1], move.count)
        elif source == target:
            raise IllegalMoveError.because(Illegal.SAME_PILE, card=label(cards[-1]))
        else:
            if move.count > 1:
                self._check_run(game, source, move.count)
            self._check_fit(cards[-move.count], piles[target])

    def legal_moves(self, game: "Game") -> Iterator[Move]:
        if game.stock_left:
            yield DRAW
        sources = [
            (place, cards) for place, cards in ((WASTE, game.waste), *enumerate(game.tableau)) if cards
        ]
        # Moves home come first: they are the cheapest proof that a game is not lost.
        for source, cards in sources:
            if self._fits_home(game, cards[-1]):
                yield Move(source, FOUNDATION)
        for source, cards in sources:
            longest = self._run_length(game, source) if game.variant.moves_runs and source != WASTE else 1
            for count in range(1, longest + 1):
                yield from self._onto_piles(game, source, cards[-count], count)

    def _check_draw(self, game: "Game") -> None:
        if game.drawn == len(game.pack):
            raise IllegalMoveError.because(Illegal.STOCK_EMPTY)

    def _check_other_places(self, game: "Game", move: Move) -> None:
        """For a move from or to a cell, or from a foundation."""
        uses_a_cell = move.source in CELLS or move.target in CELLS
        raise IllegalMoveError.because(Illegal.NO_CELLS if uses_a_cell else Illegal.HOME_IS_FINAL)

    def _check_going_home(self, game: "Game", card: Card, count: int = 1) -> None:
        if count > 1:
            raise IllegalMoveError.because(Illegal.HOME_ONE_AT_A_TIME)
        if not self._fits_home(game, card):
            below = DECK[DECK.index(card) - 1]
            raise IllegalMoveError.because(Illegal.HOME_OUT_OF_ORDER, card=label(card), below=label(below))

    def _check_fit(self, card: Card, pile: list[Card]) -> None:
        if not (pile[-1] in self.lies_on[card] if pile else card in self.fills_a_gap):
            raise self._misfit(card, pile)

    def _check_run(self, game: "Game", source: int, count: int) -> None:
        if source == WASTE:
            raise IllegalMoveError.because(Illegal.WASTE_TOP_ONLY)
        if not game.variant.moves_runs:
            raise IllegalMoveError.because(Illegal.NO_RUNS)
        if count > len(game.tableau[source]):
            raise IllegalMoveError.because(Illegal.PILE_TOO_SHORT, count=count)
        if count > self._run_length(game, source):
            raise self._broken_run()

    def _fits_home(self, game: "Game", card: Card) -> bool:
        return RANK[card] - 1 in game.foundations[card[1]]

    def _onto_piles(self, game: "Game", source: int, card: Card, count: int = 1) -> Iterator[Move]:
        lies_on, fills_a_gap = self.lies_on[card], card in self.fills_a_gap
        for target, pile in enumerate(game.tableau):
            if target != source and (pile[-1] in lies_on if pile else fills_a_gap):
                yield Move(source, target, count)

    def _run_length(self, game: "Game", source: int) -> int:
        pile, length = game.tableau[source], 1
        face_up = len(pile) - (game.face_down[source] if game.face_down else 0)
        while length < face_up and pile[-length - 1] in self.lies_on[pile[-length]]:
            length += 1
        return length

    @abstractmethod
    def _misfit(self, card: Card, pile: list[Card]) -> IllegalMoveError:
        """Why the card cannot go on the pile."""

    @abstractmethod
    def _broken_run(self) -> IllegalMoveError:
        """Why cards that are no run cannot move together."""

    # What a move does

    def perform(self, game: "Game", move: Move) -> Cards:
        """Play a move that has passed `check`, and return what `shown_by` would have."""
        if move.source == STOCK:
            game.waste.append(card := game.pack[game.drawn])
            game.drawn += 1
            return (card,)
        source = game.waste if move.source == WASTE else game.tableau[move.source]
        if move.target == FOUNDATION:
            put_home(game, source.pop())
        elif move.count == 1:
            game.tableau[move.target].append(source.pop())
        else:
            game.tableau[move.target] += source[-move.count :]
            del source[-move.count :]
        return ()

    def take_back(self, game: "Game", move: Move) -> None:
        """For the latest move that was performed."""
        if move.source == STOCK:
            game.waste.pop()
            game.drawn -= 1
            return
        source = game.waste if move.source == WASTE else game.tableau[move.source]
        if move.target == FOUNDATION:
            source.append(take_from_home(game))
        else:
            target = game.tableau[move.target]
            source += target[-move.count :]
            del target[-move.count :]


def put_home(game: "Game", card: Card) -> None:
    heights = game.foundations[card[1]]
    heights[heights.index(RANK[card] - 1)] += 1
    game.homed.append(card)


def take_from_home(game: "Game", index: int = -1) -> Card:
    """The card at this index of `homed`, which must top a foundation."""
    card = game.homed.pop(index)
    heights, rank = game.foundations[card[1]], RANK[card]
    # Lowering the last of equals keeps the heights sorted.
    heights[heights.index(rank) + heights.count(rank) - 1] -= 1
    return card
