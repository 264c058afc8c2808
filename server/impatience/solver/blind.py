"""A player who cannot see the stock. Bots, hints and grades all rest on it."""

from dataclasses import dataclass
from operator import attrgetter
from random import Random

from impatience.engine import STOCK, Variant
from impatience.solver.explore import Explorer
from impatience.solver.levels import Level
from impatience.solver.nodes import Node
from impatience.solver.position import Position, Step, unwind
from impatience.solver.weights import BLIND

_cost = attrgetter("cost")


@dataclass(frozen=True, slots=True)
class Skill:
    foresight: int
    """How many positions the player weighs at a time."""
    whim: float
    """How far the player's weights stray from the best."""


SKILLS: dict[Level, Skill] = {
    "casual": Skill(foresight=5, whim=0.8),
    "steady": Skill(foresight=10, whim=0.45),
    "sharp": Skill(foresight=100, whim=0.15),
}


class BlindPlayer:
    def __init__(self, variant: Variant, skill: Skill, rng: Random) -> None:
        self._explorer = Explorer(variant, BLIND.shaken(rng, skill.whim))
        self._foresight = skill.foresight

    def turn(self, position: Position, *, can_draw: bool) -> list[Step]:
        """The steps to play before drawing. With no draw left, none means that the player gives up."""
        node = self._explorer.nodes.start(position)
        return unwind((self._tidy(node) if can_draw else self._press_on(node)).trail)

    def play_out(self, start: Position) -> list[Step] | None:
        """Play a whole game, and return its steps if it is won."""
        node = self._explorer.nodes.start(start)
        for card in reversed(start[STOCK]):
            node = self._explorer.nodes.drawn(self._tidy(node), card)
        while (following := self._press_on(node)) is not node:
            node = following
        return unwind(node.trail) if not node.key else None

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
        for limit, thorough in ((self._foresight, False), (3 * self._foresight + 30, True)):
            found = self._explorer.explore([node], limit, thorough=thorough)
            ahead = [other for other in found if _work_left(other) < work]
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
