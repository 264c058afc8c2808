"""A good next move, from the visible cards alone."""

from collections import deque
from random import Random

from impatience.engine import Move, Sight, Variant
from impatience.solver.blind import BlindPlayer, Skill
from impatience.solver.budget import UNLIMITED
from impatience.solver.exact import legal_steps, settle
from impatience.solver.lines import shorten
from impatience.solver.position import DRAW_STEP, Position, Step, after, commits, identity, unwind, visible

_SKILL = Skill(foresight=60, whim=0)
_MAX_PREPARATION = 40
"""The most moves that advice may take to reach one that cannot be undone."""
_MAX_POSITIONS = 5000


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
        forced = unwind(settle(variant, position.copy(), None))[:1]
        steps = forced or BlindPlayer(variant, _SKILL, Random(0)).turn(position, can_draw=can_draw)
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
    queue: deque[tuple[Position, Step | None]] = deque([(start, None)])
    seen = {identity(start)}
    while queue and len(seen) < _MAX_POSITIONS:
        position, first = queue.popleft()
        for step in legal_steps(variant, position):
            if commits(position, step):
                return first or step
            following = after(position, step)
            if (key := identity(following)) not in seen:
                seen.add(key)
                queue.append((following, first or step))
    return None
