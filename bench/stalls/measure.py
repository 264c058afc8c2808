"""Runs each disturbance beside 100 players who make four moves a second, and shows what they notice.

The node, the players and the disturber are three processes. The node has its default limits, but for a larger
burst of messages, which lets long runs be played quickly, and it gives each review a tenth of a second.
"""

import argparse
import asyncio
import contextlib
import sys
import tempfile
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from bench.server.contenders import redis_program
from bench.server.dialects import ImpatienceDialect
from bench.server.errors import BenchError
from bench.server.games import staggered
from bench.server.load import paced, seated
from bench.server.results import latencies
from bench.stalls.node import SPAWN, Node, running_node
from bench.stalls.scenarios import Disturber, Scenario
from impatience.runtime.config import Config
from impatience.runtime.storage.embedded import embedded_redis

PLAYERS, MOVES_PER_SECOND = 100, 4
_REST_SECONDS = 0.25
"""At the end of an episode, for the acks that it delayed to arrive."""
_SHORTEST_SECONDS = 2


@dataclass(frozen=True)
class Episode:
    title: str
    stall: float
    stall_at_work: float
    megabytes: float
    outcome: str


async def observe(node: Node, title: str, scenario: Scenario) -> Episode:
    node.take_longest_stall()
    began, megabytes, running = time.monotonic(), 0.0, asyncio.ensure_future(scenario())
    while not running.done() or time.monotonic() < began + _SHORTEST_SECONDS:
        megabytes = max(megabytes, node.megabytes())
        await asyncio.sleep(0.05)
    await asyncio.sleep(_REST_SECONDS)
    return Episode(title, *node.take_longest_stall(), megabytes, running.result())


def disturb(node: Node, actions: int, episodes: Connection) -> None:
    async def one_after_another() -> None:
        for title, scenario in Disturber(node, actions).scenarios():
            episodes.send(await observe(node, title, scenario))
        episodes.send(None)

    asyncio.run(one_after_another())


def show(episode: Episode, p99: float, baseline: float) -> None:
    print(
        f"{episode.title:42} {p99:7.1f} {p99 / baseline:7.1f} {1000 * episode.stall:9.0f} "
        f"{1000 * episode.stall_at_work:11.0f} {episode.megabytes:7.0f}  {episode.outcome}",
        flush=True,
    )


async def measure(node: Node, actions: int, seconds: float) -> None:
    async with asyncio.timeout(seconds), contextlib.AsyncExitStack() as stack:
        players = seated(ImpatienceDialect(), node.port, staggered(PLAYERS, within=1))
        field = await stack.enter_async_context(players)
        playing = asyncio.create_task(field.follow(paced(field.racers, seconds, rate=MOVES_PER_SECOND)))
        stack.callback(playing.cancel)
        episodes, far_end = SPAWN.Pipe(duplex=False)
        disturber = SPAWN.Process(target=disturb, args=(node, actions, far_end))
        with far_end:
            disturber.start()
        stack.callback(disturber.kill)
        print(f"{'':42} {'p99, ms':>7} {'/ quiet':>7} {'stall, ms':>9} {'its CPU, ms':>11} {'RSS, MB':>7}")
        counted, baseline = 0, None
        while episode := await asyncio.to_thread(episodes.recv):
            if playing.done():
                playing.result()  # Raises what went wrong.
            to_ack = field.racers[0].tally.to_ack
            p99, counted = latencies("ack", to_ack[counted:])["ack_p99_ms"], len(to_ack)
            if episode.title:
                baseline = baseline or p99
                show(episode, p99, baseline)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=9900, help="in each of the 32 long runs")
    parser.add_argument("--seconds", type=float, default=300, help="after which it gives up")
    options = parser.parse_args()
    config = Config(pool_size=0, trusted_proxies="127.0.0.1", message_burst=20_000, review_seconds=0.1)
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            embedded_redis(redis_program(), Path(folder), config.fsync) as url,
            running_node(config, url) as node,
        ):
            asyncio.run(measure(node, options.actions, options.seconds))
    except BenchError as error:
        sys.exit(f"The benchmark failed: {error}")
    except EOFError:
        sys.exit("The benchmark failed: the disturber stopped.")
    except TimeoutError:
        sys.exit("The benchmark ran out of time. Try fewer --actions, or more --seconds.")
