"""Fits the solver's weights to win the most deals, and writes them to their `weights.json`.

Run `python -m bench.tuner seeing forty-thieves`. It is CMA-ES over the weights' logarithms. Each generation
plays new deals, whose seeds begin with `tune:`, so no measurement uses them. The fit is kept only if it then
wins more than the stored weights do, on deals that it has not met.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

from impatience.engine import VARIANTS, Game, Variant
from impatience.solver.budget import UNLIMITED
from impatience.solver.core import Core
from impatience.solver.forty_thieves import beam, weights
from impatience.solver.forty_thieves.blind import BlindPlayer
from impatience.solver.forty_thieves.position import Position, position_of
from impatience.solver.forty_thieves.weights import Weights
from impatience.solver.skills import SKILLS

STORE = Path(weights.__file__).with_suffix(".json")
FIXED = {"effort"}
"""Only ratios matter, so one weight sets the scale."""

Judge = Callable[[Weights, list[Position]], float]
"""The share of these deals that is won."""


def seeing(variant: Variant, width: int) -> Judge:
    core = Core()
    return lambda tried, deals: (
        sum(beam.sweep(core, variant, deal, tried, width, UNLIMITED) is not None for deal in deals)
        / len(deals)
    )


def counting(variant: Variant) -> Judge:
    return lambda tried, deals: (
        sum(
            BlindPlayer(variant, SKILLS["sharp"], str(number), tried).play_out(deal) is not None
            for number, deal in enumerate(deals)
        )
        / len(deals)
    )


def deal(variant: Variant, prefix: str, count: int) -> list[Position]:
    return [position_of(Game.from_seed(variant, f"{prefix}:{number}")) for number in range(count)]


def fit(
    start: Weights, judge: Judge, deals: Callable[[str], list[Position]], generations: int, spread: float
) -> Weights:
    free = {name: weight for name, weight in asdict(start).items() if name not in FIXED}

    def scaled(point: NDArray[np.float64]) -> Weights:
        values = (float(f"{value:.3g}") for value in np.exp(point) * list(free.values()))
        return replace(start, **dict(zip(free, values, strict=True)))

    search = CMA(np.zeros(len(free)), spread, seed=0, population_size=24)
    means = []
    for generation in range(generations):
        batch, points = deals(str(generation)), [search.ask() for _ in range(search.population_size)]
        shares = [judge(scaled(point), batch) for point in points]
        search.tell([(point, -share) for point, share in zip(points, shares, strict=True)])
        means.append(search.mean)
        print(f"Generation {generation + 1} of {generations} won {np.mean(shares):.1%}", flush=True)
    # The search's mean wanders with the luck of the deals, which the last generations together even out.
    return scaled(np.mean(means[-max(1, generations // 5) :], axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.tuner", description=__doc__)
    parser.add_argument("purpose", choices=["seeing", "counting"], help="the solver's, or the sharp bot's")
    parser.add_argument(
        "game", choices=[game.id for game in VARIANTS.values() if game.family == "forty-thieves"]
    )
    parser.add_argument("--generations", type=int, default=50)
    parser.add_argument("--deals", type=int, default=150, help="for each generation")
    parser.add_argument("--width", type=int, default=40, help="of the solver's beam")
    parser.add_argument("--spread", type=float, default=0.4, help="how far the first generation strays")
    parser.add_argument("--prefix", default="0", help="gives other deals")
    options = parser.parse_args()
    variant, prefix = VARIANTS[options.game], f"tune:{options.prefix}"
    judge = seeing(variant, options.width) if options.purpose == "seeing" else counting(variant)
    stored = weights.tuned(options.purpose, variant)
    fitted = fit(
        stored,
        judge,
        lambda name: deal(variant, f"{prefix}:{name}", options.deals),
        options.generations,
        options.spread,
    )
    unmet = deal(variant, f"{prefix}:check", 20 * options.deals)
    before, after = judge(stored, unmet), judge(fitted, unmet)
    print(f"Of {len(unmet)} other deals, the stored weights win {before:.1%} and the fitted {after:.1%}.")
    if after > before:
        sets = json.loads(STORE.read_bytes())
        sets[options.purpose][str(variant.decks)] = asdict(fitted)
        STORE.write_text(json.dumps(sets, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
