"""The heuristic search for games with several decks: it finds wins, and proves nothing when it fails."""

import math
from collections.abc import Iterator
from itertools import count
from random import Random

from impatience.engine import Variant
from impatience.solver import core
from impatience.solver.budget import Budget
from impatience.solver.forty_thieves.position import Position, table
from impatience.solver.forty_thieves.weights import Weights, tuned
from impatience.solver.search import Search
from impatience.solver.steps import Step

_FIRST_WIDTH = 30
_MAX_WIDTH = 8000
_GROWTH = 1.4
_SPREAD = 0.2


def attempts(variant: Variant) -> Iterator[tuple[Weights, int]]:
    """Weights and widths to try in turn. Fresh weights rescue about as many deals as a wider search does."""
    rng, width = Random(0), float(_FIRST_WIDTH)
    for attempt in count():
        yield tuned("seeing", variant).shaken(rng, _SPREAD if attempt else 0), int(width)
        width = min(width * _GROWTH, _MAX_WIDTH)


def sweep(
    running: core.Core, variant: Variant, start: Position, weights: Weights, width: int, budget: Budget
) -> list[Step] | None:
    """Go through the stock once, carrying the `width` best positions over each draw."""
    search = Search(running, "sweep", table(variant, start), weights.packed, core.numbers(width))
    return search.run(budget, math.inf)
