"""Grades deals by how often players who cannot see the stock win them."""

from collections.abc import Collection
from itertools import islice
from random import Random

from impatience.engine import Game, Variant
from impatience.solver import beam
from impatience.solver.blind import BlindPlayer, Skill
from impatience.solver.budget import UNLIMITED
from impatience.solver.exact import ExactSearch, joins_are_forced
from impatience.solver.levels import Grade
from impatience.solver.lines import as_moves, confirm, spell_out
from impatience.solver.position import Position, Step, position_of

_SKILL = Skill(foresight=12, whim=0.4)
_RUNS = 8


def _grade(wins: int) -> Grade:
    return "easy" if wins >= 5 else "medium" if wins >= 1 else "hard"


def grade_seed(variant_id: str, seed: str, wanted: Collection[Grade]) -> Grade | None:
    """The deal's grade, if it is one of those wanted and the deal is proved winnable."""
    game = Game.from_seed(variant_id, seed)
    variant, start = game.variant, position_of(game)
    wins, line = 0, None
    for run in range(_RUNS):
        if steps := BlindPlayer(variant, _SKILL, Random(f"{seed}:{run}")).play_out(start):
            wins, line = wins + 1, steps
    if _grade(wins) not in wanted or not (line := line or _prove(variant, start)):
        return None
    confirm(game, as_moves(spell_out(variant, start, line)))
    return _grade(wins)


def _prove(variant: Variant, start: Position) -> list[Step] | None:
    if joins_are_forced(variant):
        return ExactSearch(variant, start).run(UNLIMITED, 20_000)
    sweeps = (beam.sweep(variant, start, *attempt, UNLIMITED) for attempt in islice(beam.attempts(), 4))
    return next(filter(None, sweeps), None)
