"""Runs the searches within a budget, and vouches for what they find."""

from dataclasses import dataclass

from impatience.engine import Game, Move
from impatience.solver import core
from impatience.solver.budget import Budget
from impatience.solver.families import searcher_for
from impatience.solver.searcher import Verdict
from impatience.solver.steps import Step, wins


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    """`lost` is proved. `unknown` means that the time ran out."""
    moves: tuple[Move, ...] | None
    """Every further move of a win, or None if none was found."""


def solve(game: Game, seconds: float) -> Solution:
    """Look for a win from where `game` stands, seeing every card. The game is left as it is."""
    core.load()
    return solve_within(game, Budget.of(seconds))


def solve_within(game: Game, budget: Budget) -> Solution:
    # The search leaves time to shorten its line, or to let go of its memory.
    verdict, steps = searcher_for(game.variant).search(game, budget.sparing(0.25))
    return Solution(verdict, winning_line(game, steps, budget) if verdict == "won" else None)


def winning_line(game: Game, steps: list[Step], budget: Budget) -> tuple[Move, ...]:
    """The steps of a win as moves, shortened while the budget lasts, and replayed through the engine."""
    moves = searcher_for(game.variant).spell(game, steps, budget.sparing(0.02))
    if not wins(game, moves):
        raise RuntimeError("The solver's line does not win. This is a bug.")
    return moves
