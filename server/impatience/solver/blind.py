"""A player who cannot see the stock. Bots, hints and grades all rest on it."""

from dataclasses import dataclass
from operator import attrgetter
from random import Random

from impatience.engine import STOCK, Variant
from impatience.solver.costs import Weights
from impatience.solver.explore import Explorer, Node
from impatience.solver.position import Position, Step, unwind

_cost = attrgetter("cost")


@dataclass(frozen=True, slots=True)
class Skill:
    foresight: int
    """How many positions the player weighs at a time."""
    whim: float
    """How far the player's tastes stray from the best weights."""


class BlindPlayer:
    def __init__(self, variant: Variant, skill: Skill, rng: Random) -> None:
        self._explorer = Explorer(variant, Weights().shaken(rng, skill.whim))
        self._foresight = skill.foresight

    def turn(self, position: Position, *, can_draw: bool) -> list[Step]:
        """The steps to play before drawing. With no draw left, none means that the player gives up."""
        node = self._explorer.node(position)
        return unwind((self._tidy(node) if can_draw else self._press_on(node)).trail)

    def play_out(self, start: Position) -> list[Step] | None:
        """Play a whole game, and return its steps if it is won."""
        node = self._explorer.node(start)
        for card in reversed(start[STOCK]):
            node = self._explorer.drawn(self._tidy(node), card)
        while (following := self._press_on(node)) is not node:
            node = following
        return unwind(node.trail) if node.cleared else None

    def _tidy(self, node: Node) -> Node:
        """Improve the position until nothing better is in sight."""
        for _ in range(4):
            found = self._explorer.explore([node], self._foresight)
            node = min(found, key=_cost)
            if node is found[0] or len(found) < self._foresight:
                break
        return node

    def _press_on(self, node: Node) -> Node:
        """The best position in sight from which there is no way back, even if it looks worse."""
        work = _work_left(node)
        for limit in (self._foresight, 4 * self._foresight + 20):
            ahead = [other for other in self._explorer.explore([node], limit) if _work_left(other) < work]
            best = min(ahead, key=_cost, default=node)
            if best.cost < node.cost:
                break
        return best


def _work_left(node: Node) -> int:
    """Falls with every step that cannot be undone, and stays the same with any other."""
    work = 2 * len(node.waste.cards)
    for pile in node.piles:
        work += len(pile.cards)
        while (pile := pile.base).top:
            work += 1
    return work
