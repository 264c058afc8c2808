"""Grades deals by how often players who see no hidden card win them."""

from collections.abc import Collection

from impatience.engine import Game, Variant
from impatience.solver.budget import Budget
from impatience.solver.contest import contest_win
from impatience.solver.families import searcher_for
from impatience.solver.levels import LEVELS, Grade
from impatience.solver.skills import SKILLS
from impatience.solver.steps import Step, wins

PANEL = tuple(SKILLS[level] for level in LEVELS for _ in range(4))
"""Who tries each deal. The weakest go first: they are the quickest, and soon rule out `easy`."""


def grade_for(variant: Variant, panel_wins: int) -> Grade | None:
    """The bar is higher with one deck, where a winnable deal is seldom lost.

    A deal that the whole panel loses has no grade: a win that nobody finds makes a poor race.
    """
    if not panel_wins:
        return None
    easy, medium = (12, 8) if variant.decks == 1 else (9, 5)
    return "easy" if panel_wins >= easy else "medium" if panel_wins >= medium else "hard"


def grade_seed(variant_id: str, seed: str, wanted: Collection[Grade]) -> Grade | None:
    """The deal's grade, if that is among those wanted and the engine has replayed a win. Otherwise None.

    A contest is also medium or hard, and is called that if no contest is wanted. The work is bounded by
    counts and not by a clock, so a busy machine gives the same answer.
    """
    game = Game.from_seed(variant_id, seed)
    grade: Grade | None = "contest"
    line = contest_win(game, seed) if "contest" in wanted else None
    if line is None:
        grade, line = _by_panel(game, seed, wanted)
    if line and grade in wanted and wins(game, searcher_for(game.variant).spell(game, line, Budget.of(0))):
        return grade
    return None


def _by_panel(game: Game, seed: str, wanted: Collection[Grade]) -> tuple[Grade | None, list[Step] | None]:
    """The grade and a win. It stops, with a grade that is not wanted, once no other is possible."""
    variant, won, line = game.variant, 0, None
    for tried, skill in enumerate(PANEL):
        possible = {grade_for(variant, won + more) for more in range(len(PANEL) - tried + 1)}
        if len(possible) == 1 or possible.isdisjoint(wanted):
            break
        if steps := searcher_for(variant).play_out(game, skill, f"{seed}:{tried}"):
            won, line = won + 1, steps
    return grade_for(variant, won), line
