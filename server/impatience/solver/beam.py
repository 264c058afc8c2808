"""The heuristic search for games with several decks: it finds wins, and proves nothing when it fails."""

from collections.abc import Iterator
from itertools import count
from random import Random

from impatience.engine import STOCK, Variant
from impatience.solver.budget import Budget
from impatience.solver.costs import Weights
from impatience.solver.explore import Bias, Explorer
from impatience.solver.nodes import Node
from impatience.solver.position import Position, Step, unwind
from impatience.solver.weights import SEEING

_FIRST_WIDTH = 15
_MAX_WIDTH = 1000
_GROWTH = 1.5
_SPREAD = 0.3

_LANDING = 2.0
"""Off for each different top card: a place where a drawn card may land."""
_LANDING_SOON = 8.0
"""Off if the card that fits there is next in the stock, fading with each draw that comes before it."""
_FADE = 0.96
_SAME_SHAPE = 1.6
"""For each position found already that differs only by moves to and fro."""
_SAME_PROGRESS = 0.45
"""For each position found already with the same waste and foundations."""


def attempts() -> Iterator[tuple[Weights, int]]:
    """Weights and widths to try in turn. Fresh weights rescue about as many deals as a wider search does."""
    rng, width = Random(0), float(_FIRST_WIDTH)
    for attempt in count():
        yield SEEING.shaken(rng, _SPREAD if attempt else 0), int(width)
        width = min(width * _GROWTH, _MAX_WIDTH)


def sweep(
    variant: Variant, start: Position, weights: Weights, width: int, budget: Budget
) -> list[Step] | None:
    """Go through the stock once, carrying the `width` best positions over each draw."""
    explorer = Explorer(variant, weights)
    stock, full_stock = start[STOCK][::-1], variant.cards - variant.piles * variant.depth
    nodes, limit = [explorer.nodes.start(start)], 4 * width
    for drawn, card in enumerate(stock):
        found = explorer.explore(nodes, limit, bias=_bias(stock[drawn:]), budget=budget)
        lateness = 1 - 2 * (len(stock) - drawn) / full_stock
        nodes, limit = [explorer.nodes.drawn(node, card, lateness) for node in found], width
        if budget.spent:
            return None
    found = explorer.explore(nodes, 8 * width + 200, bias=_bias(b""), budget=budget, thorough=True)
    return unwind(found[-1].trail) if found and not found[-1].key else None


def _bias(stock: bytes) -> Bias:
    """Favours positions that suit the coming cards, and keeps near-copies of one from filling the beam."""
    landings = [_LANDING] * 64
    for card in set(stock):
        landings[card + 1] += _LANDING_SOON * _FADE ** stock.index(card)
    landings[0] = 0
    landing = landings.__getitem__
    shapes: dict[int, float] = {}
    progress: dict[tuple[int, bytes], float] = {}

    def bias(node: Node) -> float:
        shape, stage = node.shape + node.waste.key, (node.waste.key, node.home)
        shapes[shape] = same_shape = shapes.get(shape, 0) + _SAME_SHAPE
        progress[stage] = same_progress = progress.get(stage, 0) + _SAME_PROGRESS
        return same_shape + same_progress - sum(map(landing, set(node.tops))) - _LANDING * node.tops.count(0)

    return bias
