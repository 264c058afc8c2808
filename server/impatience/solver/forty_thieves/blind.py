"""A player who cannot see the stock. Bots, hints, grades and the review's chances all rest on it."""

from random import Random

from impatience.engine import Variant
from impatience.solver import core
from impatience.solver.forty_thieves.position import Position, table
from impatience.solver.forty_thieves.weights import Weights, tuned
from impatience.solver.skills import Skill, luck
from impatience.solver.steps import Step


class BlindPlayer:
    """The core tells its player only which cards a position's stock holds, until it turns them."""

    def __init__(self, variant: Variant, skill: Skill, seed: str, weights: Weights | None = None) -> None:
        weights = weights or tuned("counting" if skill.counts else "plain", variant)
        if skill.spread:
            weights = weights.shaken(Random(seed), skill.spread)
        self._variant = variant
        self._self = weights.packed + core.numbers(skill.foresight) + core.reals(skill.whim) + luck(seed)

    def turn(self, position: Position) -> list[Step]:
        """What to play before drawing. With no draw left, no steps means that the player gives up."""
        return self._call("turn", position).steps

    def appraise(self, position: Position) -> float:
        """Lower looks better. It compares only positions with the same stock."""
        return self._call("appraise", position).number

    def play_out(self, start: Position) -> list[Step] | None:
        """Play a whole game, and return its steps if it is won."""
        work_left, steps = self._call("play_out", start)
        return None if work_left else steps

    def wins(self, start: Position, games: int, *, draws_first: bool = False) -> int:
        """How many games are won with the stock shuffled. The same seed gives the same shuffles."""
        return int(self._call("sample", start, games, draws_first).number)

    def _call(self, function: str, position: Position, *numbers: int) -> core.Answer:
        return core.call(function, table(self._variant, position), self._self, core.numbers(*numbers))
