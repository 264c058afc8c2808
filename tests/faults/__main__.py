"""The long fault run: `python -m tests.faults [--seed N] [--faults N] [--actions N]`."""

import argparse
import sys
import time

import uvloop

from tests.faults import chaos
from tests.faults.checker import check
from tests.faults.ledger import races_in

# From a hiccup to longer than a call's timeout, and than a node's lease.
FREEZES = (0.2, 1, 4, 12)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=chaos.__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=204)
    parser.add_argument("--actions", type=int, default=100_000, help="at least this many")
    began = time.monotonic()
    run = chaos.run(**vars(parser.parse_args()), freezes=FREEZES, agree_every=5, tell=print)
    evidence, made = uvloop.run(run)
    problems, journal = check(evidence), evidence.journal
    races = [race for log in evidence.logs.values() for race in races_in(log)]
    acknowledged = len(set(journal.acks))
    print(
        f"\n{made.total()} faults: {', '.join(f'{count} {name}' for name, count in sorted(made.items()))}",
        f"{acknowledged} actions acknowledged, and {len(journal.acks) - acknowledged} acks repeated",
        f"{len(journal.boards)} boards shown, over {journal.connections} connections",
        f"{sum(not race.daily for race in races)} races, {len(evidence.daily_entries)} daily attempts",
        f"{sum(race.kind == 'match' and race.closings for race in races)} matches, "
        f"{sum(len(rating['changes']) for rating in evidence.ratings.values())} changes of rating",
        f"{len(evidence.tournaments)} tournaments, "
        f"{sum(len(each['rounds']) for each in evidence.tournaments)} rounds",
        f"{time.monotonic() - began:.0f} seconds",
        f"{len(problems)} problems",
        *problems[:50],
        sep="\n",
    )
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
