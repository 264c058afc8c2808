"""Positions as the heuristic searches hold them: made of shared stacks, and carrying their cost."""

from dataclasses import dataclass
from functools import reduce

from impatience.engine import FOUNDATION, STOCK, WASTE, Variant
from impatience.solver.costs import Prices, Stack, Weights
from impatience.solver.position import DRAW_STEP, Position, Trail


@dataclass(slots=True, eq=False)
class Node:
    piles: list[Stack]
    tops: bytearray
    """Each pile's top card, or 0."""
    waste: Stack
    home: bytes
    key: int
    """The sum of the stacks' keys: 0 when no card is left in sight."""
    shape: int
    """The sum of the piles' shapes."""
    cost: float
    trail: Trail
    depth: int = 0
    """Choices made since the latest draw."""
    bias: float = 0.0
    """What the search adds to the cost for reasons of its own."""


class Nodes:
    """Makes each node from the one before. No node's position changes once it is made."""

    def __init__(self, variant: Variant, weights: Weights) -> None:
        self.prices = Prices(weights, variant.piles)
        self._decks = variant.decks
        self._effort = weights.effort

    def start(self, position: Position) -> Node:
        prices = self.prices
        piles = [reduce(prices.pile_with, cards, prices.empty) for cards in position[:STOCK]]
        waste = reduce(prices.waste_with, position[WASTE], prices.empty)
        tops = bytearray(pile.top for pile in piles)
        key = waste.key + sum(pile.key for pile in piles)
        shape = sum(pile.shape for pile in piles)
        cost = waste.cost + sum(pile.cost for pile in piles) + prices.gaps[tops.count(0)]
        return Node(piles, tops, waste, position[FOUNDATION], key, shape, cost, None)

    def drawn(self, node: Node, card: int, lateness: float = 0) -> Node:
        old = node.waste
        waste = self.prices.waste_with(old, card, lateness)
        key, cost = node.key + waste.key - old.key, node.cost + waste.cost - old.cost
        trail = (node.trail, DRAW_STEP)
        return Node(node.piles, node.tops, waste, node.home, key, node.shape, cost, trail, 0, node.bias)

    def played(self, node: Node, source: int, target: int, count: int) -> Node:
        piles, tops, waste, home = node.piles.copy(), node.tops.copy(), node.waste, node.home
        shape, old = node.shape, waste if source == WASTE else piles[source]
        left = old.below
        for _ in range(count - 1):
            left = left.below
        if source == WASTE:
            waste = left
        else:
            piles[source], tops[source] = left, left.top
            shape += left.shape - old.shape
        key, cost = node.key + left.key - old.key, node.cost + left.cost - old.cost + self._effort
        if target == FOUNDATION:
            counts = bytearray(home)
            counts[old.top] += 1
            home = bytes(counts)
        else:
            pile = onto = piles[target]
            for card in old.cards[-count:]:
                pile = self.prices.pile_with(pile, card)
            piles[target], tops[target] = pile, pile.top
            key += pile.key - onto.key
            cost += pile.cost - onto.cost
        gaps = self.prices.gaps
        cost += gaps[tops.count(0)] - gaps[node.tops.count(0)]
        trail = (node.trail, (source, target, count))
        return Node(piles, tops, waste, home, key, shape, cost, trail, node.depth)

    def settled(self, node: Node) -> Node:
        """With every card home that is certainly of no more use."""
        decks = self._decks
        while True:
            home = node.home
            if home[node.waste.top - 1] == decks:
                node = self.played(node, WASTE, FOUNDATION, 1)
                continue
            for top in node.tops:
                if home[top - 1] == decks:
                    node = self.played(node, node.tops.index(top), FOUNDATION, 1)
                    break
            else:
                return node
