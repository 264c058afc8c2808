"""Moves and their notation: `draw`, `w>f`, `w>t3`, `t3>f`, `t3>t7`, `t3>t7x4`, `t3>c0` and `fS>t3`."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from impatience.engine.cards import SUITS
from impatience.engine.errors import NotationError, quoted

# Tableau piles are numbered from 0, so the other places take negative numbers.
STOCK = -3
WASTE = -2
FOUNDATION = -1
CELLS = (-4, -5, -6, -7)
SUIT_FOUNDATIONS = (-8, -9, -10, -11)
"""In the order `SHDC`. Only a card that comes back from a foundation needs to name it."""

_NAMES = {
    WASTE: "w",
    FOUNDATION: "f",
    **{place: f"c{number}" for number, place in enumerate(CELLS)},
    **{place: f"f{suit}" for place, suit in zip(SUIT_FOUNDATIONS, SUITS, strict=True)},
}
_PLACES = {name.lower(): place for place, name in _NAMES.items()}
_PILE = "t[0-9]{1,3}"
_PATTERN = re.compile(
    rf"(w|{_PILE})>(f|{_PILE})(?:x([1-9][0-9]{{0,2}}))?"
    rf"|({_PILE})>(c[0-3])|(c[0-3])>(f|{_PILE})|(f[shdc])>({_PILE})"
)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """`count` cards from `source` to `target`, each a pile's number or one of the places above."""

    source: int
    target: int
    count: int = 1
    text: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if (self.source, self.target, self.count) == (STOCK, WASTE, 1):
            text = "draw"
        elif _can_be_written(self.source, self.target, self.count):
            source, target = (_NAMES.get(place) or f"t{place}" for place in (self.source, self.target))
            text = f"{source}>{target}" + (f"x{self.count}" if self.count > 1 else "")
        else:
            raise NotationError(f"No move takes {self.count} from place {self.source} to {self.target}.")
        object.__setattr__(self, "text", text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"


def _can_be_written(source: int, target: int, count: int) -> bool:
    if target in CELLS:
        return source >= 0 and count == 1
    if source in CELLS:
        return target >= FOUNDATION and count == 1
    if source in SUIT_FOUNDATIONS:
        return target >= 0 and count == 1
    return (source >= 0 or source == WASTE) and target >= FOUNDATION and count >= 1


DRAW = Move(STOCK, WASTE)


@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """Read a move, ignoring letter case and spaces."""
    compact = "".join(text.split()).lower()
    if compact == "draw":
        return DRAW
    match = _PATTERN.fullmatch(compact)
    if match is None:
        raise NotationError(
            f"{quoted(text)} is not a move. Moves look like draw, w>f, w>t3, t3>f, t3>t7 or t3>t7x4."
        )
    source, target, *count = filter(None, match.groups())
    return Move(_place(source), _place(target), *map(int, count))


def _place(name: str) -> int:
    return _PLACES.get(name) or int(name[1:])
