"""Runs the searches within a budget, and vouches for what they find."""

from dataclasses import dataclass
from typing import Literal

from impatience.engine import Game, Move, Variant
from impatience.solver import beam, core
from impatience.solver.budget import Budget
from impatience.solver.exact import ExactSearch, joins_are_forced
from impatience.solver.lines import as_moves, shorten, wins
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
    core.load()
    return solve_within(game, Budget.of(seconds))


def solve_within(game: Game, budget: Budget) -> Solution:
    # The search leaves time to shorten its line, or to let go of its memory.
    verdict, steps = _search(game.variant, position_of(game), budget.sparing(0.25))
    return Solution(verdict, winning_line(game, steps, budget) if verdict == "won" else None)


def winning_line(game: Game, steps: list[Step], budget: Budget) -> tuple[Move, ...]:
    """The steps of a win as moves, shortened while the budget lasts, and replayed through the engine."""
    moves = as_moves(shorten(game.variant, position_of(game), steps, budget.sparing(0.02)))
    if not wins(game, moves):
        raise RuntimeError("The solver's line does not win. This is a bug.")
    return moves


def _search(variant: Variant, start: Position, budget: Budget) -> tuple[Verdict, list[Step]]:
    """The verdict, with the steps of a win as they were found."""
    running = core.Core()
    exact = ExactSearch(running, variant, start)
    if joins_are_forced(variant):
        steps = exact.run(budget)
    else:
        for weights, width in beam.attempts(variant):
            steps = beam.sweep(running, variant, start, weights, width, budget)
            if steps is None:
                # A sweep gets cheaper as the stock runs down, so the proof's share of the time grows.
                steps = exact.run(budget, 10 * width)
            if steps is not None or exact.lost or budget.spent:
                break
    if steps is not None:
        return "won", steps
    return ("lost" if exact.lost else "unknown"), []
