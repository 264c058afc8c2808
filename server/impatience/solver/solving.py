"""Runs the searches within a budget, and vouches for what they find."""

from dataclasses import dataclass
from typing import Literal

from impatience.engine import STOCK, Game, Move, Variant
from impatience.solver import beam
from impatience.solver.budget import Budget
from impatience.solver.exact import ExactSearch, joins_are_forced
from impatience.solver.lines import as_moves, confirm, shorten
from impatience.solver.position import Position, Step, position_of

Verdict = Literal["won", "lost", "unknown"]


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    """`lost` is proved. `unknown` means that the time ran out."""
    moves: tuple[Move, ...] | None
    """Every further move of a win, or None if none was found."""


def solve(game: Game, seconds: float) -> Solution:
    """Look for a win from where `game` stands, seeing the stock. The game is left as it is."""
    return solve_within(game, Budget.of(seconds))


def solve_within(game: Game, budget: Budget) -> Solution:
    start = position_of(game)
    verdict, steps = search(game.variant, start, budget.part(max(0.9 * budget.left, budget.left - 0.1)))
    if verdict != "won":
        return Solution(verdict, None)
    moves = as_moves(
        shorten(game.variant, start, steps, budget.part(max(0.5 * budget.left, budget.left - 0.01)))
    )
    confirm(game, moves)
    return Solution("won", moves)


def search(variant: Variant, start: Position, budget: Budget) -> tuple[Verdict, list[Step]]:
    """The verdict, with the steps of a win as they were found."""
    exact = ExactSearch(variant, start)
    if joins_are_forced(variant):
        steps = exact.run(budget)
    else:
        for weights, width in beam.attempts():
            steps = beam.sweep(variant, start, weights, width, budget)
            if steps is None:
                steps = exact.run(budget, width * (20 if len(start[STOCK]) < 30 else 2))
            if steps is not None or exact.lost or budget.spent:
                break
    if steps is not None:
        return "won", steps
    return ("lost" if exact.lost else "unknown"), []
