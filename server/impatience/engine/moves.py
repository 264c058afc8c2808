"""Moves and their notation: `draw`, `w>f`, `w>t3`, `t3>f`, `t3>t7`, `t3>t7x4`."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from impatience.engine.errors import NotationError, quoted

# Tableau piles are numbered from 0, so the other places take negative numbers.
STOCK = -3
WASTE = -2
FOUNDATION = -1

_PATTERN = re.compile(r"(?:w|t([0-9]{1,3}))>(?:f|t([0-9]{1,3}))(?:x([1-9][0-9]{0,2}))?")


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """`count` cards from `source` to `target`, each a pile's number or `STOCK`, `WASTE` or `FOUNDATION`."""

    source: int
    target: int
    count: int = 1
    text: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if (self.source, self.target, self.count) == (STOCK, WASTE, 1):
            text = "draw"
        elif (self.source >= 0 or self.source == WASTE) and self.target >= FOUNDATION and self.count >= 1:
            source = "w" if self.source == WASTE else f"t{self.source}"
            target = "f" if self.target == FOUNDATION else f"t{self.target}"
            text = f"{source}>{target}" + (f"x{self.count}" if self.count > 1 else "")
        else:
            raise NotationError(f"No move takes {self.count} from place {self.source} to {self.target}.")
        object.__setattr__(self, "text", text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"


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
    source, target, count = match.groups()
    return Move(
        WASTE if source is None else int(source),
        FOUNDATION if target is None else int(target),
        int(count or 1),
    )
