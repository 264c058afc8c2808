"""How well ratings find the order of 200 players of known strength, after 20 races each.

    python -m bench.ratings [--worlds 20]

Strengths are drawn from a normal distribution. In a race each player performs at their strength plus luck,
of such a size that a lead of 200 wins three races in four. Matches are made by the server's own grouping,
and rooms are filled at random. The figure is Spearman's correlation of rating with strength.
"""

import argparse
from collections.abc import Callable, Iterable
from itertools import count
from random import Random
from statistics import NormalDist, correlation, median

from impatience.matching.model import Ticket, groups
from impatience.ratings.model import Skill, after_race

PLAYERS, RACES = 200, 20
LUCK = 200 / NormalDist().inv_cdf(0.75) / 2**0.5
SPREADS = (200, 300)
"""Of strength, as a standard deviation."""

Seating = Callable[[dict[str, Skill], Random], Iterable[list[str]]]


def by_the_queue(skills: dict[str, Skill], random: Random) -> Iterable[list[str]]:
    """They arrive over a minute, and the queue is read every second."""
    waiting = {
        player: Ticket("node", player, player, "game", skill.rating, random.randrange(60_000))
        for player, skill in skills.items()
    }
    for now in count(0, 1000):
        for group in list(groups([each for each in waiting.values() if each.since <= now], now)):
            yield [waiting.pop(ticket.player).player for ticket in group]
        if len(waiting) < 2:
            return


def in_rooms_of(size: int) -> Seating:
    def seat(skills: dict[str, Skill], random: Random) -> Iterable[list[str]]:
        players = random.sample(list(skills), len(skills))
        return (players[start : start + size] for start in range(0, len(players) - 1, size))

    return seat


SEATINGS = {
    "Matches": by_the_queue,
    "Rooms of 2": in_rooms_of(2),
    "Rooms of 4": in_rooms_of(4),
    "Rooms of 32": in_rooms_of(32),
}


def rank_correlation(seating: Seating, spread: float, seed: int) -> float:
    random = Random(seed)
    strengths = {f"{number:03}": random.gauss(0, spread) for number in range(PLAYERS)}
    skills = dict.fromkeys(strengths, Skill())
    while len(due := {player: skill for player, skill in skills.items() if skill.races < RACES}) > 1:
        for racers in seating(due, random):
            order = sorted(racers, key=lambda player: -random.gauss(strengths[player], LUCK))
            skills |= after_race(skills, {player: place for place, player in enumerate(order, 1)})
    return correlation(_ranks(strengths), _ranks({player: skill.mean for player, skill in skills.items()}))


def _ranks(values: dict[str, float]) -> list[int]:
    order = sorted(values, key=values.__getitem__)
    return [order.index(player) for player in values]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.ratings", description=__doc__)
    parser.add_argument("--worlds", type=int, default=20, help="seeded sets of players")
    worlds = range(parser.parse_args().worlds)
    print("| Races in |", *(f"Spread {spread} |" for spread in SPREADS))
    print("| --- " * (len(SPREADS) + 1) + "|")
    for name, seating in SEATINGS.items():
        found = [[rank_correlation(seating, spread, seed) for seed in worlds] for spread in SPREADS]
        print(f"| {name} |", *(f"{median(each):.2f} ({min(each):.2f}–{max(each):.2f}) |" for each in found))


if __name__ == "__main__":
    main()
