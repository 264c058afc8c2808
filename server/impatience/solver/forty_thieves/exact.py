"""The complete search: the only one that can prove a position lost. See `solver_core/src/exact.rs`."""

from impatience.engine import Variant
from impatience.solver import core
from impatience.solver.budget import Budget
from impatience.solver.forty_thieves.position import Position, table
from impatience.solver.search import Search
from impatience.solver.steps import Step

MAX_POSITIONS = 1_700_000
"""The search stops for good at this many, which bounds its memory."""


def joins_are_forced(variant: Variant) -> bool:
    """Whether a run may always join its successor. That leaves so few choices that this search is enough."""
    return variant.decks == 1 and variant.moves_runs


class ExactSearch:
    """Visits every position that can be reached. It can be run a little at a time."""

    def __init__(self, running: core.Core, variant: Variant, start: Position) -> None:
        self._search = Search(running, "exact", table(variant, start))

    @property
    def lost(self) -> bool:
        return self._search.failed

    def run(self, budget: Budget, limit: int = MAX_POSITIONS) -> list[Step] | None:
        """Look at up to `limit` more positions, and return a win if there is one among them."""
        return self._search.run(budget, min(self._search.positions + limit, MAX_POSITIONS))
