"""A long search in the core, run a slice at a time so that it stops when its budget does."""

from typing import Literal

from impatience.solver.budget import Budget
from impatience.solver.core import Core, numbers
from impatience.solver.steps import Step

_SLICE = 5000
"""Positions between two looks at the clock: a few milliseconds."""


class Search:
    def __init__(self, core: Core, kind: Literal["sweep", "exact", "alternating"], *request: bytes) -> None:
        self._core, self._kind = core, kind
        self._answer = core.call(f"begin_{kind}", *request, numbers(0))
        self.positions = 0
        """About how many it has looked at."""

    @property
    def failed(self) -> bool:
        return self._answer.number < 0

    def run(self, budget: Budget, until: float) -> list[Step] | None:
        """Go on until it has looked at so many positions in all, and return a win if it has one."""
        while not self._answer.number and self.positions < until and not budget.spent:
            more = int(min(_SLICE, until - self.positions))
            self._answer = self._core.call(f"advance_{self._kind}", numbers(more))
            self.positions += more
        return self._answer.steps if self._answer.number > 0 else None
