"""The long fault run: real nodes and a real Redis, broken in every way that we know while a field races."""

import argparse
import gc
import math
import shutil
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import uvloop

from tests.faults.leg import Leg, Outcome
from tests.faults.topologies import TOPOLOGIES
from tests.support.released import RELEASES, export

FAULTS = {"single": 850, "sentinel": 500, "cluster": 650}
"""2,000 in all, shared so that the three take about as long."""
ACTIONS_FOR_A_FAULT = 500
FAULTS_IN_A_LEG = 250
"""Each leg begins with an empty Redis, so that restarts, copies to replicas and the checker stay quick."""

COLUMNS = {
    "actions": "Actions acknowledged",
    "repeated": "Acks repeated",
    "boards": "Boards checked",
    "races": "Races",
    "dailies": "Daily attempts",
    "matches": "Matches",
    "ratings": "Changes of rating",
    "tournaments": "Tournaments",
}


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--setup", choices=[*TOPOLOGIES, "all"], default="all", help="all: side by side")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, help=f"on each set-up. The defaults: {FAULTS}")
    parser.add_argument("--actions", type=int, help="at least so many on each set-up")
    parser.add_argument("--replicas", type=int, choices=(1, 2), default=1, help="of each primary")
    parser.add_argument(
        "--lose",
        action="store_true",
        help="wait for no replica, promote one that was cut off, and fail unless moves are found to be lost",
    )
    arguments = parser.parse_args()
    if arguments.lose and arguments.setup == "single":
        parser.error("--lose needs a set-up with replicas")
    return arguments


def run_setup(arguments, release, setup):
    """Returns the outcome of all its legs, and the seconds that they took."""
    gc.set_threshold(100_000)  # The journal only grows, and is not worth going through again and again.
    all_faults = arguments.faults or FAULTS[setup]
    all_actions = arguments.actions or ACTIONS_FOR_A_FAULT * all_faults
    legs = 1 if arguments.lose else math.ceil(all_faults / FAULTS_IN_A_LEG)
    total, began = Outcome(), time.monotonic()

    def tell(faults, actions):
        faults, actions = faults + total.made.total(), actions + total.counts["actions"]
        print(
            f"{setup:8} {time.monotonic() - began:5.0f} s {faults:5} faults {actions:8} actions", flush=True
        )

    for number in range(legs):
        folder = Path(tempfile.mkdtemp(prefix=f"faults-{setup}-"))
        leg = Leg(
            folder=folder,
            setup=setup,
            seed=arguments.seed + number,
            faults=(all_faults + number) // legs,
            actions=math.ceil(all_actions / legs),
            release=release,
            replicas=arguments.replicas,
            loses=arguments.lose,
            tell=tell,
        )
        outcome = uvloop.run(leg.run())
        total += outcome
        if outcome.problems:
            print(f"{setup}: {len(outcome.problems)} problems. The evidence is in {folder}")
            print(*outcome.problems[:5], sep="\n", flush=True)
        else:
            shutil.rmtree(folder)
    return total, time.monotonic() - began


def report(results):
    """How often each fault was made, and the table of docs/durability.md."""
    for setup, (outcome, _) in results.items():
        print(f"\n{setup}: {', '.join(f'{count} {name}' for name, count in sorted(outcome.made.items()))}")
    rows = [["Set-up", "Faults", *COLUMNS.values(), "Time", "Problems"], ["---"] * (len(COLUMNS) + 4)]
    for setup, (outcome, seconds) in results.items():
        counts = [f"{count:,}" for count in (outcome.made.total(), *(outcome.counts[key] for key in COLUMNS))]
        rows.append([setup.title(), *counts, f"{seconds / 60:.1f} min", str(len(outcome.problems))])
    print("", *(f"| {' | '.join(row)} |" for row in rows), sep="\n")


def has_lost_moves(outcome):
    return any(problem.startswith("missing:") for problem in outcome.problems)


def main():
    arguments = parse_arguments()
    setups = [name for name in TOPOLOGIES if arguments.setup in (name, "all")]
    with tempfile.TemporaryDirectory(prefix="release-") as folder, ProcessPoolExecutor(len(setups)) as pool:
        if arguments.lose:
            setups, release = [name for name in setups if name != "single"], None
        else:
            release = export(RELEASES[-1], Path(folder))
        results = dict(zip(setups, pool.map(partial(run_setup, arguments, release), setups), strict=True))
    report(results)
    outcomes = [outcome for outcome, _ in results.values()]
    return not all(map(has_lost_moves, outcomes)) if arguments.lose else any(one.problems for one in outcomes)


if __name__ == "__main__":
    sys.exit(main())
