"""Whether a race was too easy or too hard for its people, and which grade would suit them better."""

from itertools import pairwise

from impatience.protocol.terms import GradeStep
from impatience.rooms.model.state import Room
from impatience.solver.levels import GRADES

_UP = {easier: GradeStep("up", harder) for easier, harder in pairwise(GRADES)}
_DOWN = {harder: GradeStep("down", easier) for easier, harder in pairwise(GRADES)}


def step_after_race(room: Room) -> GradeStep | None:
    """Up if every person won the game, and down if none did. Bots and those removed have no say."""
    grade, race = room.options.grade, room.race
    if grade == "any" or room.deal_state == "known" or not (room.host and room.policy.allows("configure")):
        return None
    won = {run.status == "won" for who, run in race.runs.items() if not run.bot and who not in race.removed}
    if won == {True}:
        return _UP.get(grade)
    return _DOWN.get(grade) if won == {False} else None
