"""The heuristic search for games with several decks: it finds wins, and proves nothing when it fails."""

from collections.abc import Iterator
from itertools import count
from random import Random

from impatience.engine import STOCK, Variant
from impatience.solver.budget import Budget
from impatience.solver.costs import Weights
from impatience.solver.explore import Explorer
from impatience.solver.position import Position, Step, unwind

FIRST_WIDTH = 30
MAX_WIDTH = 600
GROWTH = 1.12
SPREAD = 0.3


def attempts() -> Iterator[tuple[Weights, int]]:
    """Weights and widths to try in turn. A fresh start with other tastes beats a much wider search."""
    rng, width = Random(0), float(FIRST_WIDTH)
    for attempt in count():
        yield Weights().shaken(rng, SPREAD if attempt else 0), int(width)
        width = min(width * GROWTH, MAX_WIDTH)


def sweep(
    variant: Variant, start: Position, weights: Weights, width: int, budget: Budget
) -> list[Step] | None:
    """Go through the stock once, carrying the `width` best positions over each draw."""
    explorer = Explorer(variant, weights)
    nodes, limit = [explorer.node(start)], 3 * width
    for card in reversed(start[STOCK]):
        if budget.spent:
            return None
        nodes, limit = [explorer.drawn(node, card) for node in explorer.explore(nodes, limit)], width
    last = explorer.explore(nodes, 8 * width)[-1]
    return unwind(last.trail) if last.cleared else None
