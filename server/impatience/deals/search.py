"""The job that finds deals for the pool. It runs in a worker, so it imports little."""

import secrets
import time

from impatience.solver.grading import grade_seed
from impatience.solver.levels import Grade

_REPORT_FINDS_AFTER = 0.05
_REPORT_ANYWAY_AFTER = 0.5


def new_seed() -> str:
    """128 random bits: the face-up cards would give a smaller seed away."""
    return secrets.token_hex(16)


def find_deals(variant: str, wanted: dict[Grade, int]) -> dict[Grade, list[str]]:
    """Up to so many proved seeds of each grade. Reports back soon, in case another need is now urgent."""
    found: dict[Grade, list[str]] = {}
    began = time.monotonic()
    while short := [grade for grade, count in wanted.items() if len(found.get(grade, ())) < count]:
        seed = new_seed()
        if grade := grade_seed(variant, seed, short):
            found.setdefault(grade, []).append(seed)
        if time.monotonic() - began > (_REPORT_FINDS_AFTER if found else _REPORT_ANYWAY_AFTER):
            break
    return found
