"""A good next move, from the visible cards alone."""

from impatience.engine import Move, Sight, Variant
from impatience.solver import core
from impatience.solver.budget import UNLIMITED
from impatience.solver.forty_thieves.blind import BlindPlayer
from impatience.solver.forty_thieves.lines import shorten
from impatience.solver.forty_thieves.position import DRAW_STEP, Position, after, commits, table, visible
from impatience.solver.skills import Skill
from impatience.solver.steps import Step

_SKILL = Skill(foresight=150, whim=0, counts=True)
_MAX_PREPARATION = 40
"""The most moves that advice may take to reach one that cannot be undone."""
_MAX_POSITIONS = 50_000


def hint(sight: Sight) -> Move | None:
    """The move to play, or None if the stock is empty and no way forward was found.

    Hints have no memory, yet following them never goes round in a circle: advice is given only after
    checking that following it, and the advice after it, comes to a move that cannot be undone.
    """
    variant, position = sight.variant, visible(sight)
    step = _sound_advice(variant, position, can_draw=sight.stock > 0)
    if step is None:
        step = DRAW_STEP if sight.stock else _towards_progress(variant, position)
    return Move(*step) if step else None


def _sound_advice(variant: Variant, position: Position, *, can_draw: bool) -> Step | None:
    followed: list[Step] = []
    visited: list[Position] = []
    while position not in visited and len(visited) < _MAX_PREPARATION:
        forced = core.call("forced_step", table(variant, position)).steps
        steps = forced or BlindPlayer(variant, _SKILL, "hint").turn(position)
        line = shorten(variant, position, steps, UNLIMITED)
        if not line:
            return followed[0] if followed and can_draw else None
        followed.append(line[0])
        if commits(position, line[0]):
            return followed[0]
        visited.append(position)
        position = after(position, line[0])
    return None


def _towards_progress(variant: Variant, start: Position) -> Step | None:
    """The first step of a shortest way to a move that cannot be undone."""
    steps = core.call("towards_progress", table(variant, start), core.numbers(_MAX_POSITIONS)).steps
    return steps[0] if steps else None
