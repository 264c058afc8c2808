"""Opponents at three strengths. They decide from what a player can see, at a person's pace."""

from random import Random

from impatience.engine import DRAW, FOUNDATION, Move, Sight
from impatience.solver.families import searcher_for
from impatience.solver.levels import Level
from impatience.solver.skills import SKILLS

_PACE_MS: dict[Level, int] = {"casual": 3400, "steady": 2300, "sharp": 1400}
"""The usual pause before a move between piles."""


def plan(sight: Sight, level: Level, rng_seed: str) -> tuple[Move, ...]:
    """The bot's next moves, or none if it gives up.

    No series of plans goes round in a circle, whatever their seeds and wherever the first one starts.
    """
    return searcher_for(sight.variant).plan(sight, SKILLS[level], rng_seed)


def pause_ms(level: Level, move: Move, rng_seed: str) -> int:
    """How long the bot thinks before a move. Give each move a seed of its own."""
    haste = 0.45 if move.target == FOUNDATION else 0.8 if move == DRAW else 1.0
    spread = Random(f"{rng_seed}:{move}").lognormvariate(0, 0.4)
    return round(_PACE_MS[level] * haste * min(max(spread, 0.5), 3.0))
