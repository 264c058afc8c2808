"""What FreeCell and Klondike share: one deck, and piles that are built down in alternating colours."""

from types import MappingProxyType

from impatience.engine.cards import DECK, RANK, Card, is_red, label
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.families.rules import Rules


class Alternating(Rules):
    lies_on = MappingProxyType(
        {
            card: tuple(up for up in DECK if RANK[up] == RANK[card] + 1 and is_red(up) != is_red(card))
            for card in DECK
        }
    )

    def _misfit(self, card: Card, pile: list[Card]) -> IllegalMoveError:
        if not self.lies_on[card]:
            return IllegalMoveError.because(Illegal.KING_GOES_ON_NO_CARD, card=label(card))
        above, other = map(label, self.lies_on[card])
        return IllegalMoveError.because(Illegal.FITS_NEITHER, card=label(card), above=above, other=other)

    def _broken_run(self) -> IllegalMoveError:
        return IllegalMoveError.because(Illegal.NOT_AN_ALTERNATING_RUN)
