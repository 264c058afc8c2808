"""Picks deals for racing: careful play wins them without knowing the stock, and careless play loses.

The judges are not the bots. Each has weights of its own, so a deal passes because care in general wins it,
and not because one player's guesses happen to come off.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from impatience.engine import Variant
from impatience.solver.blind import CARELESS, BlindPlayer, Skill
from impatience.solver.position import Position, Step
from impatience.solver.weights import tuned


@dataclass(frozen=True, slots=True)
class _Jury:
    skills: tuple[Skill, ...]
    should_win: bool
    dissent: int
    """How many of them may get the other result."""
    spread: float = 0
    """How far each one's weights stray, for a whole game."""


def _careful(*foresights: int) -> tuple[Skill, ...]:
    return tuple(Skill(foresight, whim=0, counts=True) for foresight in foresights)


# In the order that throws a deal out soonest.
_JURIES = (
    _Jury(_careful(100), should_win=True, dissent=0, spread=0.2),
    _Jury((CARELESS, CARELESS, Skill(foresight=2, whim=0.8)) * 6, should_win=False, dissent=1),
    _Jury(tuple(Skill(foresight, whim=0.5) for foresight in (15, 12, 9, 6) * 3), should_win=False, dissent=4),
    _Jury(_careful(60, 100, 200, 300) * 3, should_win=True, dissent=2, spread=0.2),
)


def contest_win(variant: Variant, start: Position, seed: str) -> list[Step] | None:
    """A careful player's win, if the deal makes a contest."""
    proof = None
    for number, jury in enumerate(_JURIES):
        dissent = 0
        for tried, player in enumerate(_players(variant, jury, f"{seed}:contest:{number}"), 1):
            steps = player.play_out(start)
            dissent += (steps is not None) != jury.should_win
            # Most deals fail, so one is dropped as soon as it runs ahead of its allowance.
            if dissent > math.ceil(jury.dissent * tried / len(jury.skills)):
                return None
            proof = proof or steps
    return proof


def _players(variant: Variant, jury: _Jury, seed: str) -> Iterator[BlindPlayer]:
    for number, skill in enumerate(jury.skills):
        own = f"{seed}:{number}"
        weights = tuned("counting", variant).shaken(Random(own), jury.spread) if jury.spread else None
        yield BlindPlayer(variant, skill, own, weights)
