"""What a move costs on a Redis Cluster of one, two and three shards, and the sizing that follows.

    python -m bench.cluster

Each trial empties a set-up, starts a node on it and seats the players. They make one move a second each, and
then play flat out. Every Redis is on TCP, with `appendfsync always`. Each round starts with another set-up.
The load, its checks and the figures are those of `scripts/bench`. The report is Markdown.
"""

import contextlib
import math
import statistics
import sys
import tempfile
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from bench.server import games, labels, machine
from bench.server.contenders import Server, node_on
from bench.server.errors import BenchError
from bench.server.load import paced, seated
from bench.server.processes import ROOT
from bench.server.racer import Tally
from bench.server.results import Sample
from bench.server.trials import measured
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.widening import widen
from tests.faults.setups import ConfiguredRedis, catch_up, form_cluster, reserve_port
from tests.support.redis import RedisServer

MILLION = 1_000_000
BUSY = 0.5
"""The share of each core that the sizing uses."""
_WARM_UP_SECONDS = 0.5
_LEAD_IN = 4
"""Rooms start within so many moves of the deal. Bringing them further takes longer than measuring them."""


@dataclass(frozen=True, slots=True)
class Setup:
    label: str
    shards: int
    clustered: bool = True
    wide: bool = False
    replicated: bool = False


SETUPS = (
    Setup("One Redis", 1, clustered=False),
    Setup("1 shard", 1),
    Setup("2 shards", 2),
    Setup("3 shards", 3),
    Setup("3, widened", 3, wide=True),
    Setup("3, widened, with replicas", 3, wide=True, replicated=True),
)
LOADS = {"paced": "One move a second from each player", "flat": "Flat out"}
FIGURES = {
    "cpu_us": "Node's CPU per move, µs",
    "shards_us": "All shards' CPU per move, µs",
    "shard_1_us": "Shard 1's part, µs",
    "shard_2_us": "Shard 2's part, µs",
    "shard_3_us": "Shard 3's part, µs",
    "busiest_percent": "Busiest shard, % of the mean",
    "replicas_us": "Replicas' CPU per move, µs",
    "moves_per_second": "Moves a second",
    "ack_p50_ms": "To ack, median ms",
    "ack_p99_ms": "To ack, p99 ms",
    "server_busy_percent": "Node, % of a core",
}

Samples = dict[tuple[str, Setup], list[Sample]]
"""For each load and set-up, a sample from every round."""


class Servers:
    """A set-up's Redis servers. They run until `stack` closes."""

    def __init__(self, setup: Setup, folder: Path, stack: contextlib.ExitStack) -> None:
        self.setup, self._folder, self._stack = setup, folder, stack
        self._buses: dict[RedisServer, int] = {}
        self.primaries = [self._start() for _ in range(setup.shards)]
        self.replicas = [self._start() for _ in range(setup.shards * setup.replicated)]
        self.url = "redis://" + ",".join(one.url.removeprefix("redis://") for one in self.primaries)
        if setup.clustered:
            form_cluster(self.primaries, self._buses)
        for replica, primary in zip(self.replicas, self.primaries, strict=False):
            replica.command("CLUSTER", "REPLICATE", primary.command("CLUSTER", "MYID"))
        for replica, primary in zip(self.replicas, self.primaries, strict=False):
            catch_up(replica, primary)

    async def empty(self) -> None:
        for primary in self.primaries:
            primary.command("FLUSHALL")
        if self.setup.wide:
            async with contextlib.aclosing(await Database.open(self.url, "impatience")) as database:
                await widen(database)

    def used_bytes(self) -> int:
        return sum(primary.command("INFO", "memory")["used_memory"] for primary in self.primaries)

    def _start(self) -> RedisServer:
        port, bus = reserve_port(self._stack), reserve_port(self._stack)
        (folder := self._folder / str(port)).mkdir()
        lines = [
            f"port {port}",
            'save ""',
            "appendonly yes",
            "appendfsync always",
            "repl-diskless-sync-delay 0",
        ]
        if self.setup.clustered:
            lines += "cluster-enabled yes", f"cluster-port {bus}", "cluster-announce-ip 127.0.0.1"
        server = ConfiguredRedis(folder, port, lines)
        server.url = f"redis://127.0.0.1:{port}"
        self._stack.callback(server.start().kill)
        self._buses[server] = bus
        return server


async def trial(servers: Servers, folder: Path, players: int, seconds: float) -> dict[str, Sample]:
    await servers.empty()
    settings = {"IMPATIENCE_MIN_REPLICAS": str(int(servers.setup.replicated))}
    async with node_on(servers.url, folder, settings) as node:
        in_node, in_redis = node.usage().server_bytes, servers.used_bytes()
        async with seated(node.dialect, node.port, games.staggered(players, within=_LEAD_IN)) as field:
            await field.follow(paced(field.racers, _WARM_UP_SECONDS))
            steady = await _measured(node, servers, field.follow(paced(field.racers, seconds)))
            steady["node_kib"] = (node.usage().server_bytes - in_node) / players / 1024
            steady["shards_kib"] = (servers.used_bytes() - in_redis) / players / 1024
            return {"paced": steady, "flat": await _measured(node, servers, field.flat_out(seconds / 2))}


async def _measured(node: Server, servers: Servers, play: Awaitable[Tally]) -> Sample:
    everyone, shards = [*servers.primaries, *servers.replicas], len(servers.primaries)
    before = list(map(_cpu_seconds, everyone))
    sample = await measured(node, play)
    costs = [
        1e6 * (_cpu_seconds(one) - was) / sample["acked"] for one, was in zip(everyone, before, strict=True)
    ]
    sample["shards_us"] = sum(costs[:shards])
    if shards > 1:
        sample |= {f"shard_{number}_us": cost for number, cost in enumerate(costs[:shards], 1)}
        sample["busiest_percent"] = 100 * max(costs[:shards]) / statistics.mean(costs[:shards])
    return sample | ({"replicas_us": sum(costs[shards:])} if servers.replicas else {})


def _cpu_seconds(server: RedisServer) -> float:
    """Redis gives this to the microsecond. The system's tick is too coarse for a shard that does little."""
    used = server.command("INFO", "cpu")
    return used["used_cpu_user"] + used["used_cpu_sys"]


async def measure(out: Path, rounds: int, players: int, seconds: float) -> Samples:
    samples: Samples = {}
    with contextlib.ExitStack() as stack:
        # Not the system's temporary folder, which may be in memory, where an fsync costs nothing.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="data-", dir=out)))
        every = [Servers(setup, folder, stack) for setup in SETUPS]
        for number in range(rounds):
            first = number * len(every) // rounds
            for servers in every[first:] + every[:first]:
                print(f"Round {number + 1}: {servers.setup.label}", file=sys.stderr)
                for load, sample in (await trial(servers, folder, players, seconds)).items():
                    samples.setdefault((load, servers.setup), []).append(sample)
    return samples


def report(samples: Samples, players: int, rounds: int) -> Iterator[str]:
    yield "### On a cluster\n"
    yield (
        f"`python -m bench.cluster`, with one node and {players:,} players, on {machine.describe()}.\n"
        "Every server shares those cores and one disk. "
        f"A figure is the median of {rounds} rounds, with their range.\n"
        "With replicas, each shard has one, and `IMPATIENCE_MIN_REPLICAS` is 1.\n"
    )
    for load, title in LOADS.items():
        rows = [
            [label, *(_spread(samples[load, setup], figure) for setup in SETUPS)]
            for figure, label in FIGURES.items()
        ]
        yield _table([title, *(setup.label for setup in SETUPS)], rows)
    yield from _sizing(samples)


def _sizing(samples: Samples) -> Iterator[str]:
    def row(label: str, figure: str, each: float, load: str = "paced") -> list[str]:
        medians = (statistics.median(one.get(figure, 0) for one in samples[load, setup]) for setup in wide)
        return [label, *(f"{math.ceil(MILLION * each * median):,}" for median in medians)]

    wide, cores, gib = [setup for setup in SETUPS if setup.wide], 1e-6 / BUSY, 2**-20
    yield "### Sizing for a million players\n"
    yield (
        "This scales the paced costs of three widened shards. Nothing near this size was run.\n"
        "It takes rooms of four, with one move a second from each player, "
        f"and keeps every core {1 - BUSY:.0%} idle.\n"
    )
    yield _table(
        ["", *("With replicas" if setup.replicated else "Without replicas" for setup in wide)],
        [
            row("Node processes, at one core each", "cpu_us", cores),
            row("Shards, at one core each", "shards_us", cores),
            row("The same, if writes batched as they do flat out", "shards_us", cores, "flat"),
            row("Replicas' cores", "replicas_us", cores),
            row("Nodes' memory, GiB", "node_kib", gib),
            row("Primaries' memory for the players and their races, GiB", "shards_kib", gib),
        ],
    )
    yield (
        "- With more shards, a node's batches are smaller. With busier ones, more writes share an fsync.\n"
        "- A room whose players are on several nodes costs pub/sub too, which a cluster passes to every "
        "server.\n"
        "- Memory was measured early in the game. Logs grow with play, and finished rooms and records stay "
        "for `ROOM_TTL` and `RACE_TTL`."
    )


def _spread(rounds: list[Sample], figure: str) -> str:
    values = [sample[figure] for sample in rounds if figure in sample]
    if not values:
        return "–"
    median, low, high = map(labels.number, (statistics.median(values), min(values), max(values)))
    return median if low == high else f"{median} ({low}–{high})"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["---:"] * (len(headings) - 1)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (headings, rule, *rows))


def main(
    rounds: Annotated[int, typer.Option(min=1, max=99)] = 3,
    players: Annotated[int, typer.Option(min=games.SEATS, max=16_000)] = 2000,
    seconds: Annotated[
        float, typer.Option(min=1, max=600, help="Of the paced load. Flat out gets half.")
    ] = 2,
    out: Annotated[Path, typer.Option(file_okay=False, help="On the disk to use.")] = ROOT / "bench" / "out",
) -> None:
    """Measure a node on one Redis and on clusters of one, two and three shards."""
    if players % games.SEATS:
        raise typer.BadParameter(f"give a multiple of {games.SEATS}.", param_hint="--players")
    out.mkdir(parents=True, exist_ok=True)
    machine.allow_many_sockets()
    try:
        samples = uvloop.run(measure(out.resolve(), rounds, players, seconds))
    except BenchError as error:
        sys.exit(f"The benchmark stopped: {error}")
    print(*report(samples, players, rounds), sep="\n")


if __name__ == "__main__":
    typer.run(main)
