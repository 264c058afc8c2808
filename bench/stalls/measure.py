"""Runs each scenario beside 100 players who make four moves a second, and shows what they notice.

The node, the players and the scenario's client are three processes. The node has its default limits. It keeps
no pool of deals, and gives a review half a second. The exit status is 1 if a scenario fails to reach its
work, and never depends on a time.
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import re
import socket
import sys
import tempfile
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from time import monotonic

import uvloop

from bench.server.contenders import redis_program
from bench.server.dialects import ImpatienceDialect
from bench.server.errors import BenchError
from bench.server.games import staggered
from bench.server.load import Field
from bench.server.wire import HOST
from bench.stalls import report, world
from bench.stalls.client import Setting
from bench.stalls.disturber import Order, disturb
from bench.stalls.node import SPAWN, Node, running_node
from bench.stalls.report import Episode
from bench.stalls.scenarios import SCENARIOS
from impatience.runtime.config import Config
from impatience.runtime.storage.embedded import embedded_redis

PLAYERS, MOVES_PER_SECOND = 100, 4
_SCENARIOS_BETWEEN_SPELLS = 8
_REST_SECONDS = 0.1
"""At the end of a scenario, for the acks that it delayed to arrive."""
_LOOK_SECONDS, _CALM_LOOKS, _MOST_LOOKS = 0.3, 2, 50
_CALM = 1.5
"""A node is done with a scenario once it works no more than so many times as hard as in a quiet spell."""


class _Run:
    def __init__(self, node: Node, field: Field, pipe: Connection, seconds: float) -> None:
        self._node, self._tally, self._pipe, self._seconds = node, field.racers[0].tally, pipe, seconds
        self.episodes: list[Episode] = []
        self.spells: list[list[float]] = []
        """The times to `ack` in each quiet spell."""
        self._quiet_loads: list[float] = []
        self.has_failed = False

    @property
    def quiet_p99(self) -> float:
        return report.typical_p99(self.spells)

    async def rest(self) -> None:
        await asyncio.sleep(3 * _REST_SECONDS)
        counted = len(self._tally.to_ack)
        self._quiet_loads.append(await self._node.load_over(self._seconds))
        self.spells.append(self._tally.to_ack[counted:])

    async def observe(self, number: int) -> None:
        title, counted = SCENARIOS[number].title, len(self._tally.to_ack)
        self._pipe.send(Order(number, self._seconds))
        while (outcome := await asyncio.to_thread(self._pipe.recv)) is None:
            counted = len(self._tally.to_ack)
        end = await self._wait_for_calm()
        if self._tally.fault:
            raise BenchError(self._tally.fault)
        holds = self._node.take_holds()
        if isinstance(outcome, BenchError):
            self.has_failed = True
            print(f"FAILED {title}: {outcome}", flush=True)
        else:
            self.episodes.append(Episode(title, self._tally.to_ack[counted:end], holds, outcome))
            print(report.line(self.episodes[-1], self.quiet_p99), flush=True)

    async def _wait_for_calm(self) -> int:
        """Work that a scenario leaves behind is its own. Gives the number of acks by the time it was done."""
        await asyncio.sleep(_REST_SECONDS)
        end, calm_looks = len(self._tally.to_ack), 0
        for _ in range(_MOST_LOOKS):
            if await self._node.load_over(_LOOK_SECONDS) > _CALM * median(self._quiet_loads):
                end, calm_looks = len(self._tally.to_ack), 0
            elif (calm_looks := calm_looks + 1) == _CALM_LOOKS:
                break
        return end


async def _play_steadily(field: Field) -> None:
    """A move is sent whether or not the last has been answered, and is timed from when it is sent."""
    racers, began = [racer for seat in range(4) for racer in field.racers[seat::4]], monotonic()
    for number, racer in enumerate(itertools.cycle(racers)):
        await asyncio.sleep(began + number / (PLAYERS * MOVES_PER_SECOND) - monotonic())
        racer.act(monotonic())


async def _measure(node: Node, pipe: Connection, chosen: list[int], seconds: float) -> _Run:
    with contextlib.closing(Field()) as field:
        for room, script in enumerate(staggered(PLAYERS, within=1), 1):
            await field.seat(ImpatienceDialect(address=f"192.0.2.{room}"), node.port, [script])
        gc.disable()  # The players' own pauses would pass for the node's.
        run, playing = _Run(node, field, pipe, seconds), asyncio.create_task(_play_steadily(field))
        await run.rest()
        print(f"Seating the players held the loop for {node.take_holds().processor:.1f} ms of CPU time.")
        print(report.heading())
        for done, number in enumerate(chosen):
            if done % _SCENARIOS_BETWEEN_SPELLS == 0:
                await run.rest()
            await run.observe(number)
        playing.cancel()
    return run


@contextlib.contextmanager
def _disturber(setting: Setting, webhook: socket.socket) -> Iterator[Connection]:
    pipe, far_end = SPAWN.Pipe()
    process = SPAWN.Process(target=disturb, args=(setting, webhook, far_end))
    with far_end:
        process.start()
    try:
        yield pipe
    finally:
        process.kill()
        process.join()


def _run(chosen: list[int], options: argparse.Namespace) -> _Run:
    with tempfile.TemporaryDirectory() as folder, socket.create_server((HOST, 0)) as webhook:
        origin = f"http://{HOST}:{webhook.getsockname()[1]}"
        config = Config(pool_size=0, review_seconds=0.5, trusted_proxies=HOST, webhook_origins=origin)
        # What is built is thrown away, so Redis writes it with no wait for the disk, and is then restarted.
        with (
            embedded_redis(redis_program(), Path(folder), "no") as url,
            running_node(config.model_copy(update={"rate_limits": False}), url) as builder,
        ):
            built = uvloop.run(world.build(config, url, builder.port, options.actions))
        with (
            embedded_redis(redis_program(), Path(folder), config.fsync) as url,
            running_node(config, url, explain=options.explain) as node,
            _disturber(Setting(node.port, built, f"{origin}/hook"), webhook) as pipe,
        ):
            return uvloop.run(_measure(node, pipe, chosen, options.seconds))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.stalls", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a regular expression for the scenarios' titles")
    parser.add_argument("--seconds", type=float, default=1.5, help="for each scenario")
    parser.add_argument("--actions", type=int, default=9900, help="in each of the longest race's 32 runs")
    parser.add_argument("--markdown", type=Path, help="a file to write the table to")
    parser.add_argument("--explain", action="store_true", help="say where each long hold was")
    options = parser.parse_args()
    chosen = [number for number, each in enumerate(SCENARIOS) if re.search(options.only, each.title)]
    if not chosen:
        parser.error(f"no scenario's title matches {options.only!r}.")
    try:
        run = _run(chosen, options)
    except BenchError as error:
        sys.exit(f"The benchmark failed: {error}")
    except EOFError:
        sys.exit("The benchmark failed: the scenarios' process stopped.")
    print(summary := report.summary(run.episodes, run.spells))
    if options.markdown:
        options.markdown.write_text(f"{report.markdown(run.episodes, run.quiet_p99)}\n{summary}\n", "utf-8")
    sys.exit(run.has_failed)
