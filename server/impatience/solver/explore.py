"""Best-first search among the positions between two draws. It never sees the stock.

This is the hot loop of the solver, the bots and the grader. A step is priced without being played, and a
position is built only when its turn comes.
"""

from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush
from itertools import count as counter

from impatience.engine import FOUNDATION, WASTE, Variant
from impatience.solver.budget import UNLIMITED, Budget
from impatience.solver.costs import Weights
from impatience.solver.nodes import Node, Nodes
from impatience.solver.position import longest_step

Lead = tuple[float, int, Node, int, int, int]
"""A step not yet played: the cost after it, a tie-breaker, where it starts, its source, target and count."""

Bias = Callable[[Node], float]
"""What to add to the cost of the steps from a position. It is asked once about each, in the order found."""

_MOMENTUM = 1.5
"""Off for each choice since the draw, so that a line is followed up before its rivals are tried."""


class Explorer:
    def __init__(self, variant: Variant, weights: Weights) -> None:
        self.nodes = Nodes(variant, weights)
        self._prices = self.nodes.prices
        self._effort = weights.effort
        self._reach = [longest_step(variant, spare) for spare in range(variant.piles + 1)]
        self._serial = counter()

    def explore(
        self,
        starts: Iterable[Node],
        limit: int,
        *,
        bias: Bias | None = None,
        budget: Budget = UNLIMITED,
        thorough: bool = False,
    ) -> list[Node]:
        """Up to `limit` positions that look best, in the order found. It stops at a cleared table.

        Only a `thorough` search takes apart runs that are too long to move. Such steps cost nothing and
        seldom help, so they crowd out better ones.
        """
        leads: list[Lead] = [(node.cost + node.bias, next(self._serial), node, 0, 0, 0) for node in starts]
        heapify(leads)
        found: dict[int, Node] = {}
        played, settled = self.nodes.played, self.nodes.settled
        while leads and len(found) < limit:
            _, _, node, source, target, count = heappop(leads)
            if count:
                node = played(node, source, target, count)
                node.depth += 1
            if node.key in found or (node := settled(node)).key in found:
                continue
            found[node.key] = node
            if not node.key or (len(found) % 128 == 0 and budget.spent):
                break
            cost = node.cost + self._effort
            if bias:
                node.bias = bias(node)
                cost += node.bias - _MOMENTUM * node.depth
            self._add_waste_leads(node, cost, leads)
            self._add_pile_leads(node, cost, leads, thorough)
        return list(found.values())

    def _add_waste_leads(self, node: Node, cost: float, leads: list[Lead]) -> None:
        if not (card := node.waste.top):
            return
        prices, serial, tops = self._prices, self._serial, node.tops
        cost += node.waste.below.cost - node.waste.cost
        if node.home[card - 1] > node.home[card]:
            heappush(leads, (cost, next(serial), node, WASTE, FOUNDATION, 1))
        cost += prices.card[card]
        target = -1
        while (target := tops.find(card + 1, target + 1)) >= 0:
            heappush(leads, (cost, next(serial), node, WASTE, target, 1))
        if gaps := tops.count(0):
            cost += prices.gaps[gaps - 1] - prices.gaps[gaps] + prices.floor[card]
            heappush(leads, (cost, next(serial), node, WASTE, tops.find(0), 1))

    def _add_pile_leads(self, node: Node, cost: float, leads: list[Lead], thorough: bool) -> None:
        prices, serial, tops, home = self._prices, self._serial, node.tops, node.home
        gaps, gap = tops.count(0), tops.find(0)
        opened = prices.gaps[gaps + 1] - prices.gaps[gaps]
        filled = cost + prices.gaps[gaps - 1] - prices.gaps[gaps]
        reach, gap_reach = self._reach[gaps], self._reach[gaps - 1] if gaps else 0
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
            if run <= gap_reach and pile.base.top:
                change = prices.floor[pile.wants - 1] - pile.strain
                heappush(leads, (filled + change, next(serial), node, source, gap, run))
            if run == 1:
                continue
            # Part of a run moves when the card that it uncovers can go home.
            for under in range(card + 1, card + (run if run <= reach else reach + 1)):
                needed = home[under - 1] > home[under]
                target = -1
                while (needed or (thorough and run > reach)) and (
                    target := tops.find(under, target + 1)
                ) >= 0:
                    heappush(leads, (cost, next(serial), node, source, target, under - card))
                if needed and under - card <= gap_reach:
                    heappush(
                        leads,
                        (filled + prices.floor[under - 1], next(serial), node, source, gap, under - card),
                    )
