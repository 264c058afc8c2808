"""1,000 players ask for a race at once, on two nodes: whether each is seated exactly once, and how soon.

    python -m bench.matching [--players 1000] [--rounds 3]

The exit status is 1 if anyone has no seat or two. It never depends on a time.
"""

import argparse
import asyncio
import contextlib
import sys
import time
from collections import Counter
from statistics import quantiles

import uvloop

from bench.nodes import players_on_two_nodes
from impatience.client import Client

PATIENCE_SECONDS = 60


async def queue(client: Client, began: float) -> tuple[float, float, set[str]] | None:
    """The seconds to a seat and to the countdown, and every room that the client was put in."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await client.send("queue", variant="big-forty")
            room = await client.receive("room")
            seated, codes = time.monotonic() - began, {room["code"]}
            while room["phase"] == "lobby":
                room = await client.receive("room")
                codes.add(room["code"])
            return seated, time.monotonic() - began, codes
    return None


async def one_round(count: int) -> bool:
    async with players_on_two_nodes(count) as clients:
        began = time.monotonic()
        outcomes = [each for each in await asyncio.gather(*(queue(one, began) for one in clients)) if each]
        rooms = {client.room["code"]: client.room for client in clients if client.room}
    seats = Counter(line["player"] for room in rooms.values() for line in room["players"])
    once = sum(len(codes) == 1 for _, _, codes in outcomes)
    print(f"{once} of {count} seated exactly once, in {len(rooms)} matches", end="")
    print(f", {sum(room['settings']['grade'] == 'contest' for room in rooms.values())} on a contest deal.")
    for index, name in enumerate(("a seat", "the countdown")):
        cuts = quantiles([outcome[index] for outcome in outcomes], n=100, method="inclusive")
        print(f"  To {name}: median {cuts[49]:.2f} s, 95% {cuts[94]:.2f} s, 99% {cuts[98]:.2f} s")
    return once == count and seats == Counter(client.player for client in clients)


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m bench.matching", description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    passed = [uvloop.run(one_round(args.players)) for _ in range(args.rounds)]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
