"""A tournament of 256 on two nodes: how far apart its entrants get their cards, in each round.

    python -m bench.tournament [--entrants 256] [--rounds 8]

Every entrant follows the tournament between rounds, as its page does. The exit status is 1 if a round does
not give everyone the same deal. It never depends on a time.
"""

import argparse
import asyncio
import gc
import sys
import time

import uvloop

from bench.nodes import players_on_two_nodes
from impatience.client import Client

PATIENCE_SECONDS = 120


async def play_round(client: Client, code: str, number: int) -> tuple[float, float, str]:
    """When the entrant was seated and when their cards came, and the deal's commitment."""
    follow = f"before {number}"
    await client.send("follow_tournament", id=follow, code=code)
    await client.until(lambda room: room["round"] == number)
    seated = time.monotonic()
    await client.send("cancel", request=follow)
    room = await client.until(lambda room: room["board"])
    return seated, time.monotonic(), room["commitment"]


async def give_up(client: Client) -> None:
    await client.move("draw")
    await client.finish()


async def hold(entrants: int, rounds: int) -> bool:
    async with players_on_two_nodes(entrants) as clients:
        plan = {"name": "Bench", "variant": "big-forty", "rounds": rounds, "interval": 3}
        code = (await clients[0].request("create_tournament", **plan))["code"]
        await asyncio.gather(*(client.request("join_tournament", code=code) for client in clients))
        await clients[0].request("start_tournament", code=code)
        for number in range(1, rounds + 1):
            async with asyncio.timeout(PATIENCE_SECONDS):
                outcomes = await asyncio.gather(*(play_round(client, code, number) for client in clients))
                seats, cards, deals = zip(*outcomes, strict=True)
                rooms = {client.room["code"] for client in clients}
                seating, dealing = (1000 * (max(times) - min(times)) for times in (seats, cards))
                print(
                    f"Round {number}: {len(rooms)} rooms, seated within {seating:.0f} ms,",
                    f"cards within {dealing:.0f} ms of each other",
                )
                if len(set(deals)) != 1:
                    return False
                await asyncio.gather(*map(give_up, clients))
    return True


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m bench.tournament", description=__doc__)
    parser.add_argument("--entrants", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=8)
    args = parser.parse_args()
    gc.disable()  # All entrants share this process, so its pauses would count as the server's.
    return not uvloop.run(hold(args.entrants, args.rounds))


if __name__ == "__main__":
    sys.exit(main())
