"""Cards are their own notation: a rank and a suit, such as `TS` or `AH`."""

from typing import NewType

from impatience.engine.errors import NotationError, quoted

Card = NewType("Card", str)

RANKS = "A23456789TJQK"
SUITS = "SHDC"

DECK: tuple[Card, ...] = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
"""One deck, in the order that the deal numbers it."""

RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
"""From 1 for an ace to 13 for a king."""

NEXT_UP: dict[Card, Card | None] = {
    card: DECK[index + 1] if card[0] != "K" else None for index, card in enumerate(DECK)
}
"""The next higher card of the same suit: the one that follows it home."""

_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def is_red(card: Card) -> bool:
    return card[1] in "HD"


def label(card: Card) -> str:
    """The card as a player reads it: `10♥` for `TH`."""
    return ("10" if card[0] == "T" else card[0]) + _SYMBOLS[card[1]]


_SPELLINGS: dict[str, Card] = {
    rank + suit: card
    for card in DECK
    for rank in (card[0], label(card)[:-1])
    for suit in (card[1], _SYMBOLS[card[1]])
}


def parse_card(text: str) -> Card:
    """Read a card in either letter case, with `10` for `T` or a symbol for the suit."""
    card = _SPELLINGS.get("".join(text.split()).upper())
    if card is None:
        raise NotationError(f"{quoted(text)} is not a card. Write a rank and a suit, such as TS or AH.")
    return card
