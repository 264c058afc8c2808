"""Forty Thieves and Big Forty: all piles face up, built down in suit, and one pass through the stock."""

from types import MappingProxyType

from impatience.engine.cards import NEXT_UP, Card, label
from impatience.engine.errors import Illegal, IllegalMoveError
from impatience.engine.families.rules import Rules


class FortyThieves(Rules):
    lies_on = MappingProxyType({card: (above,) if above else () for card, above in NEXT_UP.items()})

    def _misfit(self, card: Card, pile: list[Card]) -> IllegalMoveError:
        if above := NEXT_UP[card]:
            return IllegalMoveError.because(Illegal.DOES_NOT_FIT, card=label(card), above=label(above))
        return IllegalMoveError.because(Illegal.KING_DOES_NOT_FIT, card=label(card))

    def _broken_run(self) -> IllegalMoveError:
        return IllegalMoveError.because(Illegal.NOT_A_RUN)
