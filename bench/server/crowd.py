"""One room's racers, with a crowd watching and without."""

import itertools
import json
import sys
from collections import deque
from collections.abc import Iterator
from time import monotonic
from typing import Any

from bench.server import games
from bench.server.contenders import Server
from bench.server.errors import BenchError
from bench.server.load import paced, seated
from bench.server.processes import running, usage
from bench.server.racer import Racer
from bench.server.results import Sample, latencies
from bench.server.trials import measured
from impatience.engine import Game

RATE = 8
"""Moves a second from each racer: far above a person's, so that a few seconds hold a 99th percentile."""


async def race_before(server: Server, spectators: int, seconds: float) -> Sample:
    async with seated(server.dialect, server.port, [games.from_the_deal()]) as field:
        racers = field.racers
        command = [sys.executable, "-m", "bench.server.spectators", str(server.port), racers[0].seat.code]
        with running([*command, str(spectators)], server.folder / "the crowd.log") as crowd:
            await crowd.read_line()
            before, began = usage(crowd.pid, None).server_cpu, monotonic()
            sample = await measured(server, field.follow(paced(racers, seconds, rate=RATE)))
            reading = 100 * (usage(crowd.pid, None).server_cpu - before) / (monotonic() - began)
            crowd.write_line(json.dumps({racer.seat.player: _board(racer) for racer in racers}))
            report = json.loads(await crowd.read_line())
    if report["behind"]:
        raise BenchError(f"{report['behind']} spectators did not end with the racers' boards.")
    news = {racer.seat.player: racer.news for racer in racers}
    delays = [delay for heard in report["progress"] for delay in _delays(news, heard)]
    sample["others_busy_percent"] = max(sample["others_busy_percent"] - reading, 0)
    sample |= {"spectators": spectators, "crowd_busy_percent": reading, **latencies("spectator", delays)}
    return sample | ({"boards_each": report["boards"] / spectators} if spectators else {})


def _board(racer: Racer) -> dict[str, Any]:
    """What the engine makes of the actions that this racer has sent."""
    game = Game.from_seed(games.VARIANT, racer.script.seed)
    for action in itertools.islice(racer.script.actions(), racer.seq):
        if action == games.RESTART:
            game = Game(game.deal)
        else:
            for move in action.split():
                game.push(move)
    return {"seq": racer.seq, "tableau": game.tableau, "waste": game.waste, "foundations": game.foundations}


def _delays(
    news: dict[str, list[tuple[int, float]]], heard: list[tuple[float, dict[str, Any]]]
) -> Iterator[float]:
    """How long each change of counts took to reach one spectator. Both processes read the same clock."""
    unheard = {player: deque(actions) for player, actions in news.items()}
    for at, progress in heard:
        actions = unheard[progress["player"]]
        while actions and actions[0][0] <= progress["seq"]:
            yield at - actions.popleft()[1]
