"""Best-first search among the positions between two draws. It never sees the stock.

This is the hot loop of the solver, the bots and the grader. A step is priced without being played, and a
position is built only when its turn comes.
"""

from collections.abc import Iterable
from functools import reduce
from heapq import heapify, heappop, heappush
from itertools import count as counter

from impatience.engine import FOUNDATION, STOCK, WASTE, Variant
from impatience.solver.costs import Prices, Stack, Weights
from impatience.solver.position import DRAW_STEP, Position, Trail, longest_step


class Node:
    """A position, with its cost and the way to it."""

    __slots__ = ("cost", "home", "key", "piles", "tops", "trail", "waste")

    def __init__(
        self,
        piles: list[Stack],
        tops: bytearray,
        waste: Stack,
        home: bytes,
        key: int,
        cost: float,
        trail: Trail,
    ) -> None:
        self.piles = piles
        self.tops = tops
        self.waste = waste
        self.home = home
        self.key = key
        self.cost = cost
        self.trail = trail

    @property
    def cleared(self) -> bool:
        return not self.key


Lead = tuple[float, int, Node, int, int, int]
"""A step not yet played: the cost after it, a tie-breaker, where it starts, its source, target and count."""


class Explorer:
    def __init__(self, variant: Variant, weights: Weights) -> None:
        self._decks = variant.decks
        self._prices = Prices(weights, variant.piles)
        self._effort = weights.effort
        self._reach = [longest_step(variant, spare) for spare in range(variant.piles + 1)]
        self._serial = counter()

    def node(self, position: Position) -> Node:
        prices = self._prices
        piles = [reduce(prices.pile_with, cards, prices.no_pile) for cards in position[:STOCK]]
        waste = reduce(prices.waste_with, position[WASTE], prices.no_waste)
        tops = bytearray(pile.top for pile in piles)
        key = waste.key + sum(pile.key for pile in piles)
        cost = waste.cost + sum(pile.cost for pile in piles) + prices.gaps[tops.count(0)]
        return Node(piles, tops, waste, position[FOUNDATION], key, cost, None)

    def drawn(self, node: Node, card: int) -> Node:
        old = node.waste
        waste = old.grown.get(card) or self._prices.waste_with(old, card)
        key, cost = node.key + waste.key - old.key, node.cost + waste.cost - old.cost
        return Node(node.piles, node.tops, waste, node.home, key, cost, (node.trail, DRAW_STEP))

    def explore(self, starts: Iterable[Node], limit: int) -> list[Node]:
        """Up to `limit` positions that look best, in the order found. It stops at a cleared table."""
        leads: list[Lead] = [(node.cost, next(self._serial), node, 0, 0, 0) for node in starts]
        heapify(leads)
        found: dict[int, Node] = {}
        while leads and len(found) < limit:
            _, _, node, source, target, count = heappop(leads)
            if count:
                node = self._play(node, source, target, count)
            if node.key in found:
                continue
            node = self._settle(node)
            if node.key in found:
                continue
            found[node.key] = node
            if not node.key:
                break
            self._add_leads(node, leads)
        return list(found.values())

    def _settle(self, node: Node) -> Node:
        decks = self._decks
        while True:
            home = node.home
            if home[node.waste.top - 1] == decks:
                node = self._play(node, WASTE, FOUNDATION, 1)
                continue
            for top in node.tops:
                if home[top - 1] == decks:
                    node = self._play(node, node.tops.index(top), FOUNDATION, 1)
                    break
            else:
                return node

    def _play(self, node: Node, source: int, target: int, count: int) -> Node:
        piles, tops, waste, home = node.piles.copy(), node.tops.copy(), node.waste, node.home
        old = waste if source == WASTE else piles[source]
        left = old.below
        for _ in range(count - 1):
            left = left.below
        if source == WASTE:
            waste = left
        else:
            piles[source], tops[source] = left, left.top
        key, cost = node.key + left.key - old.key, node.cost + left.cost - old.cost + self._effort
        if target == FOUNDATION:
            counts = bytearray(home)
            counts[old.top] += 1
            home = bytes(counts)
        else:
            pile = onto = piles[target]
            for card in old.cards[-count:]:
                pile = pile.grown.get(card) or self._prices.pile_with(pile, card)
            piles[target], tops[target] = pile, pile.top
            key += pile.key - onto.key
            cost += pile.cost - onto.cost
        gaps = self._prices.gaps
        cost += gaps[tops.count(0)] - gaps[node.tops.count(0)]
        return Node(piles, tops, waste, home, key, cost, (node.trail, (source, target, count)))

    def _add_leads(self, node: Node, leads: list[Lead]) -> None:
        prices, serial, tops, home = self._prices, self._serial, node.tops, node.home
        gaps, gap = tops.count(0), tops.find(0)
        cost = node.cost + self._effort
        opened = prices.gaps[gaps + 1] - prices.gaps[gaps]
        filled = cost + prices.gaps[gaps - 1] - prices.gaps[gaps]
        reach = self._reach[gaps]
        if card := node.waste.top:
            change = node.waste.below.cost - node.waste.cost
            if home[card - 1] > home[card]:
                heappush(leads, (cost + change, next(serial), node, WASTE, FOUNDATION, 1))
            change += prices.card[card]
            target = -1
            while (target := tops.find(card + 1, target + 1)) >= 0:
                heappush(leads, (cost + change, next(serial), node, WASTE, target, 1))
            if gaps:
                heappush(leads, (filled + change + prices.floor[card], next(serial), node, WASTE, gap, 1))
        for source, pile in enumerate(node.piles):
            if not (card := pile.top):
                continue
            if home[card - 1] > home[card]:
                change = pile.below.cost - pile.cost + (0 if pile.below.top else opened)
                heappush(leads, (cost + change, next(serial), node, source, FOUNDATION, 1))
            run = pile.run
            if run <= reach and pile.wants in tops:
                change = (0 if pile.base.top else opened) - pile.strain
                target = -1
                while (target := tops.find(pile.wants, target + 1)) >= 0:
                    heappush(leads, (cost + change, next(serial), node, source, target, run))
            if gaps and pile.base.top and run <= self._reach[gaps - 1]:
                change = prices.floor[pile.wants - 1] - pile.strain
                heappush(leads, (filled + change, next(serial), node, source, gap, run))
            for count in range(1, min(run, reach + 1)):
                under = card + count
                needed = home[under - 1] > home[under]
                target = -1
                while (needed or run > reach) and (target := tops.find(under, target + 1)) >= 0:
                    heappush(leads, (cost, next(serial), node, source, target, count))
                if needed and gaps and count <= self._reach[gaps - 1]:
                    heappush(
                        leads, (filled + prices.floor[under - 1], next(serial), node, source, gap, count)
                    )
