"""Picks deals for racing: careful play wins them without knowing the hidden cards, and careless play loses.

The judges are not the bots. Each has weights of its own, so a deal passes because care in general wins it,
and not because one player's guesses happen to come off.
"""

import math
from dataclasses import dataclass

from impatience.engine import Game
from impatience.solver.families import searcher_for
from impatience.solver.skills import CARELESS, Skill
from impatience.solver.steps import Step


@dataclass(frozen=True, slots=True)
class _Jury:
    skills: tuple[Skill, ...]
    should_win: bool
    dissent: int
    """How many of them may get the other result."""


def _careful(*foresights: int) -> tuple[Skill, ...]:
    return tuple(Skill(foresight, whim=0, counts=True, spread=0.2) for foresight in foresights)


# In the order that throws a deal out soonest.
_JURIES = (
    _Jury(_careful(100), should_win=True, dissent=0),
    _Jury((CARELESS, CARELESS, Skill(foresight=2, whim=0.8)) * 6, should_win=False, dissent=1),
    _Jury(tuple(Skill(foresight, whim=0.5) for foresight in (15, 12, 9, 6) * 3), should_win=False, dissent=4),
    _Jury(_careful(60, 100, 200, 300) * 3, should_win=True, dissent=2),
)


def contest_win(game: Game, seed: str) -> list[Step] | None:
    """A careful player's win, if the deal makes a contest."""
    searcher, proof = searcher_for(game.variant), None
    for number, jury in enumerate(_JURIES):
        dissent = 0
        for tried, skill in enumerate(jury.skills, 1):
            steps = searcher.play_out(game, skill, f"{seed}:contest:{number}:{tried - 1}")
            dissent += (steps is not None) != jury.should_win
            # Most deals fail, so one is dropped as soon as it runs ahead of its allowance.
            if dissent > math.ceil(jury.dissent * tried / len(jury.skills)):
                return None
            proof = proof or steps
    return proof
