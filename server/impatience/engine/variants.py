"""The games. Each is one row of data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from impatience.engine.errors import NotationError, quoted

Family = Literal["forty-thieves", "freecell", "klondike"]


@dataclass(frozen=True, slots=True)
class Variant:
    id: str
    name: str
    decks: int
    piles: int
    depth: int
    """Cards dealt to the deepest pile."""
    moves_runs: bool
    """Whether a run may move between piles as one."""
    time_limit: int
    """A race's default limit, in seconds."""
    family: Family = "forty-thieves"
    """Whose rules it follows."""
    draws: int = 1
    """The most cards that a draw turns."""

    @property
    def cards(self) -> int:
        return 52 * self.decks


_ROWS = (
    # id, name, decks, piles, depth, moves_runs, time_limit
    Variant("big-forty", "Big Forty", 1, 10, 4, True, 600),
    Variant("forty-thieves", "Forty Thieves", 2, 10, 4, False, 1500),
    Variant("forty-thieves-4", "Forty Thieves, 4 decks", 4, 14, 6, False, 3600),
    Variant("freecell", "FreeCell", 1, 8, 7, False, 900, "freecell", draws=0),
    Variant("klondike", "Klondike", 1, 7, 7, True, 900, "klondike"),
    Variant("klondike-3", "Klondike, draw 3", 1, 7, 7, True, 900, "klondike", draws=3),
)

VARIANTS: Mapping[str, Variant] = MappingProxyType({variant.id: variant for variant in _ROWS})


def get_variant(variant: Variant | str) -> Variant:
    """Look a variant up by its id, in either letter case, with spaces or dashes."""
    if isinstance(variant, Variant):
        return variant
    found = VARIANTS.get(re.sub(r"[\s_]+", "-", variant.strip().lower()))
    if found is None:
        raise NotationError(f"There is no game called {quoted(variant)}. Choose from {', '.join(VARIANTS)}.")
    return found
