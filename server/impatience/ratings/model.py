"""How places move ratings: Weng and Lin's Bradley-Terry model, on a scale that reads like Elo's.

A race counts as the average of a duel with each other racer. Under Plackett-Luce, `openskill`'s usual model,
winning a race of 32 gains half as much as winning a duel, and ratings from large rooms hardly settle.
"""

import sys
from collections.abc import Mapping
from dataclasses import dataclass

from openskill.models import BradleyTerryPart

FIRST_RATING = 1500
FIRST_DEVIATION = 300
SETTLED_DEVIATION = 190
"""A rating is provisional until its deviation has come down to this, which takes about ten races."""

_MODEL = BradleyTerryPart(
    # Between two settled players, a lead of 200 then wins about three races in four.
    beta=120,
    # People improve, so each race adds a little doubt, and a rating never stops moving.
    tau=12,
    # The default damps the deviation's fall, which keeps ratings jumpy and spreads them too wide.
    gamma=lambda *_: 1,
    # By default a racer is compared only with those placed near them.
    window_size=sys.maxsize,
)


@dataclass(frozen=True, slots=True)
class Skill:
    """What is believed of one player in one game. Its field names are stored."""

    mean: float = FIRST_RATING
    deviation: float = FIRST_DEVIATION
    races: int = 0
    provisional: bool = True

    @property
    def rating(self) -> int:
        return round(self.mean)


def after_race(skills: Mapping[str, Skill], places: Mapping[str, int]) -> dict[str, Skill]:
    """Each placed player's new skill. A lower place is better, and equal places are a draw."""
    teams = [[_MODEL.rating(skills[player].mean, skills[player].deviation)] for player in places]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places.values()])
    return {
        player: Skill(
            mean=after.mu,
            deviation=after.sigma,
            races=skills[player].races + 1,
            provisional=skills[player].provisional and after.sigma > SETTLED_DEVIATION,
        )
        for player, (after,) in zip(places, rated, strict=True)
    }
