"""A finished race of 32 four-deck runs, each of which wins the deal in its own way and at its own pace."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Iterator
from graphlib import TopologicalSorter

from impatience.client import Client
from impatience.engine import Game
from impatience.engine.moves import FOUNDATION, STOCK, WASTE, parse_move
from tests.support.cases import win
from tests.support.races import race
from tests.support.servers import Server

VARIANT = "forty-thieves-4"
RACERS = 32
MINUTES = (24, 30)
"""The shortest and the longest that a run may take."""
TAKEN_BACK = 0.03
"""The share of moves that are undone and made again."""
TICK_SECONDS = 0.5


def reordered(seed: str, moves: list[str], chance: random.Random) -> Iterator[str]:
    """The same win in another order. Each pile, and each suit's foundations, sees its moves as before."""
    game, order = Game.from_seed(VARIANT, seed), TopologicalSorter[int]()
    latest: dict[int | str, int] = {}
    for index, move in enumerate(map(parse_move, moves)):
        game.push(move)
        target = game.homed[-1][1] if move.target == FOUNDATION else move.target
        places = [WASTE] if move.source == STOCK else [move.source, target]
        order.add(index, *(latest[place] for place in places if place in latest))
        latest |= dict.fromkeys(places, index)
    order.prepare()
    ready: list[int] = []
    while order.is_active():
        ready += order.get_ready()
        index = ready.pop(chance.randrange(len(ready)))
        order.done(index)
        yield moves[index]


def run_by_tick(chance: random.Random) -> dict[int, list[str]]:
    """One racer's actions, by when they are made."""
    case = win(VARIANT)
    *moves, last = reordered(case["seed"], case["moves"], chance)
    actions = [
        action
        for move in moves
        for action in ([move, "undo", move] if chance.random() < TAKEN_BACK else [move])
    ] + [last]
    ticks = round(chance.uniform(*MINUTES) * 60 / TICK_SECONDS)
    run = defaultdict(list)
    for tick, action in zip(sorted(chance.choices(range(ticks), k=len(actions))), actions, strict=True):
        run[tick].append(action)
    return run


async def act(racer: Client, actions: list[str]) -> None:
    for action in actions:
        await (racer.undo() if action == "undo" else racer.move(action))


async def full_race(server: Server) -> str:
    """Play it over sockets, with the server's clock moved on between moves, and give its id."""
    racers = await race(server, RACERS, VARIANT, undo="free")
    runs = {racer: run_by_tick(random.Random(seat)) for seat, racer in enumerate(racers)}
    for tick in range(max(map(max, runs.values())) + 1):
        server.skip(TICK_SECONDS)
        await asyncio.gather(*(act(racer, run[tick]) for racer, run in runs.items() if tick in run))
    room = await racers[0].phase("finished")
    for racer in racers:
        await racer.close()
    return room["race"]
