"""What the engine raises. Every message is written for a player."""

from enum import Enum
from typing import Self


class Illegal(Enum):
    """Why the rules forbid a move. A member's name is its key for translation, and its value the English."""

    STOCK_EMPTY = "The stock is empty, and there is no redeal."
    NO_SUCH_PILE = "There is no pile t{pile}: the piles are t0 to t{last}."
    WASTE_EMPTY = "The waste is empty."
    PILE_EMPTY = "That pile is empty."
    NO_MOVE_TO_TAKE_BACK = "There is no move to take back."
    HOME_ONE_AT_A_TIME = "Cards go home one at a time."
    HOME_OUT_OF_ORDER = "{card} can only go home on {below}."
    SAME_PILE = "{card} is already on that pile."
    DOES_NOT_FIT = "{card} can only go on {above}."
    KING_DOES_NOT_FIT = "{card} can only go home or into an empty pile."
    WASTE_TOP_ONLY = "Only the top card of the waste can be played."
    NO_RUNS = "In this game cards move one at a time."
    PILE_TOO_SHORT = "That pile does not have {count} cards."
    NOT_A_RUN = "Cards move together only when they run down in one suit."
    NOT_AN_ALTERNATING_RUN = (
        "Cards move together only when they are face up and run down in alternating colours."
    )
    FITS_NEITHER = "{card} can only go on {above} or {other}."
    KING_GOES_ON_NO_CARD = "{card} cannot go on another card."
    ONLY_A_KING = "Only a king can go into an empty pile."
    NO_STOCK = "This game has no stock and no waste."
    NOTHING_TO_DRAW = "The stock and the waste are both empty."
    NO_CELLS = "This game has no cells."
    CELL_EMPTY = "That cell is empty."
    CELL_FULL = "A cell holds only one card."
    HOME_IS_FINAL = "In this game a card that is home never comes back."
    FOUNDATION_EMPTY = "That foundation is empty."
    GAME_IS_WON = "The game is won."
    SHOWS_A_CARD_TOO_SOON = "A move that shows a card must be the last in its action."


class EngineError(ValueError):
    """The base of every error that the engine raises."""


class NotationError(EngineError):
    """Text that names no card, move or variant."""


class DealError(EngineError):
    """Cards or a seed that make no deal of the variant."""


class IllegalMoveError(EngineError):
    """A well-formed move that the rules forbid in this position."""

    why: Illegal
    params: dict[str, str | int]

    @classmethod
    def because(cls, why: Illegal, **params: str | int) -> Self:
        error = cls(why.value.format(**params))
        error.why, error.params = why, params
        return error


class RecordError(EngineError):
    """A game record, or a file of them, that cannot be understood."""


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to put in a message."""
    text = repr(value[:200] if isinstance(value, str) else value)
    return text if len(text) <= 40 else f"{text[:39]}…"
