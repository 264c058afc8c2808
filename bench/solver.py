"""Measures the solver, the grades, the bots and the review. docs/solver.md holds the figures.

Run `python -m bench.solver [solve] [microsoft] [grades] [bots] [contest] [review]`. Budgets and costs
are in CPU time, so other load on the machine matters little. Seeds are `<prefix>:<part>:<number>`.
Pass a new `--prefix` for new deals.
"""

import argparse
import itertools
import resource
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple, TypeVar

from bench import careless
from impatience.engine import FOUNDATION, VARIANTS, Game, Sight, Variant
from impatience.solver import core
from impatience.solver.bots import pause_ms, plan
from impatience.solver.budget import Budget
from impatience.solver.grading import grade_seed
from impatience.solver.levels import GRADES, LEVELS, Grade, Level
from impatience.solver.review import review_within
from impatience.solver.solving import solve_within
from impatience.win_rates.model import wilson_interval

T = TypeVar("T")
Row = tuple[object, ...]

SECONDS = 10
SOLVED = {
    "big-forty": (10_000, SECONDS),
    "freecell": (1000, SECONDS),
    "klondike": (300, 2),
    "klondike-3": (1000, 2),
}
"""How many deals are solved, and the seconds for each, where that is not 200 and `SECONDS`."""
HEAD_START = 1.25
"""How much faster than the sharp bot the steady one moves in their races."""


class Run(NamedTuple):
    game: Game
    seconds: float
    """How long it took to get its last card home."""

    @property
    def standing(self) -> tuple[int, float]:
        """As in a race: more cards home, then sooner."""
        return -self.game.home, self.seconds


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    began = process_time()
    return work(*arguments), process_time() - began


def budget(seconds: float = SECONDS) -> Budget:
    return Budget.of(seconds, process_time)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def solving(variants: list[Variant], prefix: str, scale: float) -> Iterator[Row]:
    yield (
        "Game",
        "Deals",
        "Allowed",
        "Won in 1 s",
        "Won",
        "Lost",
        "Winnable",
        "Median",
        "Longest",
        "Moves",
    )
    for variant in variants:
        count, allowed = SOLVED.get(variant.id, (200, SECONDS))
        deals = sized(count, scale)
        games = (Game.from_seed(variant, f"{prefix}:solve:{number}") for number in range(deals))
        runs = [timed(solve_within, game, budget(allowed)) for game in games]
        won = [(len(solution.moves), seconds) for solution, seconds in runs if solution.moves]
        lost = sum(solution.verdict == "lost" for solution, _ in runs)
        times = [seconds for _, seconds in runs]
        yield (
            variant.name,
            deals,
            f"{allowed} s",
            f"{sum(seconds <= 1 for _, seconds in won) / deals:.1%}",
            f"{len(won) / deals:.1%}",
            f"{lost / deals:.1%}",
            f"{wilson_interval(len(won), deals)[0]:.1%} to {wilson_interval(deals - lost, deals)[1]:.1%}",
            duration(median(times)),
            duration(max(times)),
            round(median(length for length, _ in won)) if won else "-",
        )


def microsoft(variants: list[Variant], prefix: str, scale: float) -> Iterator[Row]:
    """Of FreeCell's first 32,000 numbered deals, only 11982 is known to be lost."""
    yield "Deals", "Not won", "Median", "Longest"
    times, others = [], []
    for number in range(1, sized(32_000, scale) + 1):
        solution, seconds = timed(solve_within, Game.from_seed("freecell", f"ms-{number}"), budget())
        times.append(seconds)
        if solution.verdict != "won":
            others.append(f"{number}: {solution.verdict} in {duration(seconds)}")
    yield len(times), ", ".join(others), duration(median(times)), duration(max(times))


@cache
def graded(prefix: str, variant: Variant, grade: Grade, count: int) -> tuple[list[str], list[float]]:
    """Seeds of one grade, found as the server finds them, and what each try cost."""
    seeds, costs = list[str](), list[float]()
    for number in itertools.count():
        seed = f"{prefix}:{grade}:{number}"
        found, seconds = timed(grade_seed, variant.id, seed, [grade])
        costs.append(seconds)
        if found:
            seeds.append(seed)
        if len(seeds) == count:
            break
    return seeds, costs


def graded_deals(variant: Variant, scale: float) -> int:
    return sized(100 if variant.decks <= 2 else 50, scale)


def grading(variants: list[Variant], prefix: str, scale: float) -> Iterator[Row]:
    yield "Game", "Grade", "Share of all deals", "Cost of finding one", "Longest try"
    for variant, grade in itertools.product(variants, GRADES):
        seeds, costs = graded(prefix, variant, grade, graded_deals(variant, scale))
        share, cost = len(seeds) / len(costs), sum(costs) / len(seeds)
        yield variant.name, grade, f"{share:.1%}", duration(cost), duration(max(costs))


def bot_game(variant: Variant, seed: str, level: Level, costs: list[float], pace: Level | None = None) -> Run:
    """A game played as the server plays it, or at another level's pace. Notes each plan's cost."""
    game, pauses, last_home = Game.from_seed(variant, seed), 0, 0
    while True:
        moves, seconds = timed(plan, Sight.of(game), level, f"{seed}:{level}:{len(game.history)}")
        costs.append(seconds)
        if not moves:
            return Run(game, last_home / 1000)
        for move in moves:
            pauses += pause_ms(pace or level, move, f"{seed}:{level}:{len(game.history)}")
            game.push(move)
            if move.target == FOUNDATION:
                last_home = pauses


def bots(variants: list[Variant], prefix: str, scale: float) -> Iterator[Row]:
    yield "Game", "Deals", *LEVELS, "Mean plan", "Longest plan"
    for variant in variants:
        count = graded_deals(variant, scale)
        groups = {str(grade): graded(prefix, variant, grade, count)[0] for grade in GRADES}
        groups["any"] = [f"{prefix}:any:{number}" for number in range(2 * count)]
        for name, seeds in groups.items():
            cells, costs = [], list[float]()
            for level in LEVELS:
                games = [bot_game(variant, seed, level, costs) for seed in seeds]
                times = [seconds for game, seconds in games if game.status == "won"]
                cells.append(
                    f"{len(times) / len(games):.0%}" + (f" in {minutes(median(times))}" if times else "")
                )
            yield variant.name, name, *cells, duration(mean(costs)), duration(max(costs))


def contest(variants: list[Variant], prefix: str, scale: float) -> Iterator[Row]:
    yield "Game", "Grade", "Deals", "Sharp wins", "Careless wins", "Sharp beats a faster steady"
    grades: tuple[Grade, ...] = ("contest", "medium")
    for variant, grade in itertools.product(variants, grades):
        seeds, _ = graded(prefix, variant, grade, 2 * graded_deals(variant, scale))
        counts = Counter[str]()
        for seed in seeds:
            sharp = bot_game(variant, seed, "sharp", [])
            steady = bot_game(variant, seed, "steady", [], pace="sharp")
            careless.play(rushed := Game.from_seed(variant, seed), Random(seed))
            counts.update(
                sharp=int(sharp.game.status == "won"),
                careless=int(rushed.status == "won"),
                race=int(sharp.standing < Run(steady.game, steady.seconds / HEAD_START).standing),
            )
        yield variant.name, grade, len(seeds), *(f"{count / len(seeds):.0%}" for count in counts.values())


def reviewing(variants: list[Variant], prefix: str, scale: float) -> Iterator[Row]:
    yield "Game", "Lost games", "Line found", "Blunder proved", "With a mistake marked", "Median", "Longest"
    for variant in variants:
        seeds, _ = graded(prefix, variant, "medium", graded_deals(variant, scale))
        games = (bot_game(variant, seed, "casual", []).game for seed in seeds)
        lost = [game for game in games if game.status != "won"][
            : sized(50 if variant.id == "big-forty" else 20, scale)
        ]
        counts, times = Counter[str](), []
        for game in lost:
            review, seconds = timed(review_within, game, budget())
            counts.update(
                found=int(review.line is not None),
                proved=int(review.proved),
                marked=int(bool(review.mistakes)),
            )
            times.append(seconds)
        if lost:
            yield (
                variant.name,
                len(lost),
                counts["found"],
                counts["proved"],
                counts["marked"],
                duration(median(times)),
                duration(max(times)),
            )


def sized(count: int, scale: float) -> int:
    return max(1, round(count * scale))


def print_table(rows: Iterable[Row]) -> None:
    for number, row in enumerate(rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if not number:
            print("|" + " --- |" * len(row))
    print()


PARTS = {
    "solve": solving,
    "microsoft": microsoft,
    "grades": grading,
    "bots": bots,
    "contest": contest,
    "review": reviewing,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.solver", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    parser.add_argument("--prefix", default="bench", help="the start of every seed")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--game", action="append", choices=VARIANTS, help="only this game; may be repeated")
    options = parser.parse_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]!r}. Choose from {', '.join(PARTS)}.")
    variants = [VARIANTS[game] for game in options.game or VARIANTS]
    core.load()
    for part in options.parts or PARTS:
        print_table(PARTS[part](variants, options.prefix, options.scale))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
