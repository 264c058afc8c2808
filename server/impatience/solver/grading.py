"""Grades deals by how often players who cannot see the stock win them."""

from collections.abc import Collection

from impatience.engine import Game, Variant
from impatience.solver.blind import SKILLS, BlindPlayer
from impatience.solver.contest import contest_win
from impatience.solver.levels import LEVELS, Grade
from impatience.solver.lines import as_moves, spell_out, wins
from impatience.solver.position import Position, Step, position_of

PANEL = tuple(SKILLS[level] for level in LEVELS for _ in range(4))
"""Who tries each deal. The weakest go first: they are the quickest, and soon rule out `easy`."""


def grade_for(variant: Variant, panel_wins: int) -> Grade | None:
    """The bar is higher with one deck, where a winnable deal is seldom lost.

    A deal that the whole panel loses has no grade: a win that needs sight of the stock makes a poor race.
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
    variant, start = game.variant, position_of(game)
    grade: Grade | None = "contest"
    line = contest_win(variant, start, seed) if "contest" in wanted else None
    if line is None:
        grade, line = _by_panel(variant, start, seed, wanted)
    if line and grade in wanted and wins(game, as_moves(spell_out(variant, start, line))):
        return grade
    return None


def _by_panel(
    variant: Variant, start: Position, seed: str, wanted: Collection[Grade]
) -> tuple[Grade | None, list[Step] | None]:
    """The grade and a win. It stops, with a grade that is not wanted, once no other is possible."""
    won, line = 0, None
    for tried, skill in enumerate(PANEL):
        possible = {grade_for(variant, won + more) for more in range(len(PANEL) - tried + 1)}
        if len(possible) == 1 or possible.isdisjoint(wanted):
            break
        if steps := BlindPlayer(variant, skill, f"{seed}:{tried}").play_out(start):
            won, line = won + 1, steps
    return grade_for(variant, won), line
