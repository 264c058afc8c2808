"""What a leaderboard costs to read with 1,000,000 entries, against the same read with 1,000.

    python -m bench.leaderboard [--entries 1000000] [--rounds 20]

Each board has a Redis of its own, and the two are read in turn. A read is what the route does: the script,
the names, the histogram and the JSON. Exits 1 if one takes more than twice as long on the large board.
"""

import argparse
import asyncio
import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path

from impatience.app.stores import Stores
from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
from impatience.daily.model.calendar import day_at
from impatience.daily.model.scores import Result
from impatience.daily.store.leaderboards import Window
from impatience.runtime.config import Config
from impatience.runtime.storage.database import Database
from tests.support.redis import RedisServer

GAME = "big-forty"
SMALL = 1000
MOST_RATIO = 2
READS_PER_ROUND = 10
BATCH = 5000

pick = random.Random(1)


def player(number: int) -> str:
    return f"{number * 0x9E3779B97F4A7C15 % 2**64:016x}"


READS: dict[str, Callable[[int], Window]] = {
    "the top 100": lambda size: Window(),
    "any page of 100": lambda size: Window(offset=pick.randrange(size - 100)),
    "the last page": lambda size: Window(offset=size - 100),
    "any player's place": lambda size: Window(limit=0, player=player(pick.randrange(size))),
}


@dataclass(frozen=True)
class Board:
    store: Stores
    day: date
    size: int

    async def read(self, window: Window) -> float:
        """The seconds that one read takes."""
        began = time.perf_counter()
        leaderboards = Leaderboards(self.store.leaderboards, self.store.players, self.store.database.clock)
        page = await leaderboards.read(LeaderboardQuery(GAME, str(self.day), window))
        page.model_dump_json()
        took = time.perf_counter() - began
        assert (page.total, len(page.entries), bool(page.standing)) == (
            self.size,
            window.limit,
            bool(window.player),
        )
        return took

    async def redis_seconds(self) -> float:
        used = await self.store.database.command("INFO", "cpu")
        return float(used["used_cpu_user"] + used["used_cpu_sys"])

    async def fill(self) -> None:
        """In bulk, under the keys of `LeaderboardStore`. Half are wins, and a tenth tie with no card home."""
        database, players = self.store.database, map(player, range(self.size))
        board = database.keys.name(f"daily:{GAME}", str(self.day))
        while batch := list(islice(players, BATCH)):
            homes = (pick.choice((0, *[pick.randrange(52)] * 4, *[52] * 5)) for _ in batch)
            scores = [Result(home, home and pick.randrange(40_000, 600_000)).score for home in homes]
            await database.command(
                "ZADD", board, *(x for pair in zip(scores, batch, strict=True) for x in pair)
            )
            await database.command("HSET", f"{board}:races", *(x for who in batch for x in (who, who)))
            names = (x for who in batch for x in (self.store.players.key(who, "name"), "Nimble Otter"))
            await database.command("MSET", *names)


@contextlib.asynccontextmanager
async def board_of(size: int) -> AsyncIterator[Board]:
    with tempfile.TemporaryDirectory(prefix="redis-") as folder:
        redis = RedisServer(Path(folder)).start()
        try:
            async with contextlib.aclosing(await Database.open(redis.url, "bench")) as database:
                board = Board(Stores(Config(), database), day_at(database.clock.now()), size)
                await board.fill()
                yield board
        finally:
            redis.kill()


async def measure(
    boards: list[Board], window: Callable[[int], Window], rounds: int
) -> list[tuple[float, float]]:
    """For each board, the median milliseconds of a read, and of Redis's CPU for one."""
    waits: list[list[float]] = [[] for _ in boards]
    work: list[list[float]] = [[] for _ in boards]
    for _ in range(rounds):
        for board, waited, worked in zip(boards, waits, work, strict=True):
            before = await board.redis_seconds()
            waited += [await board.read(window(board.size)) for _ in range(READS_PER_ROUND)]
            worked.append((await board.redis_seconds() - before) / READS_PER_ROUND)
    return [
        (1000 * statistics.median(waited), 1000 * statistics.median(worked))
        for waited, worked in zip(waits, work, strict=True)
    ]


async def main(entries: int, rounds: int) -> bool:
    ratios = []
    async with board_of(SMALL) as small, board_of(entries) as large:
        print(f"| Read | {SMALL:,} entries | {entries:,} | Ratio | Ratio of Redis's CPU alone |")
        print("| --- | --- | --- | --- | --- |")
        for name, window in READS.items():
            (few, few_cpu), (many, many_cpu) = await measure([small, large], window, rounds)
            ratios.append(many / few)
            print(f"| {name} | {few:.2f} ms | {many:.2f} ms | {many / few:.2f} | {many_cpu / few_cpu:.2f} |")
    return max(ratios) <= MOST_RATIO


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.entries < SMALL or arguments.rounds < 1:
        parser.error(f"give at least {SMALL} entries and 1 round")
    sys.exit(0 if asyncio.run(main(arguments.entries, arguments.rounds)) else 1)
