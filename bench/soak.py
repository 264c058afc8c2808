"""Runs many short races on one node, and shows whether its memory and tasks stay flat.

Run `python -m bench.soak`. The node is in this process, to count its tasks. The players are in another.
"""

import argparse
import asyncio
import gc
import multiprocessing
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from impatience.app.process import bind
from impatience.app.server import serving
from impatience.client import connect
from impatience.runtime.config import Config
from impatience.runtime.storage.embedded import embedded_redis
from impatience.runtime.storage.redis_program import find_redis

AT_ONCE = 20
STAGES = 10


async def short_race(url: str) -> None:
    async with connect(url) as host, connect(url) as guest:
        room = await host.create("big-forty", grade="any", countdown=0)
        await guest.join(room["code"])
        await host.start()
        await guest.phase("running")
        for racer in (host, guest):
            await racer.move("draw")
            await racer.finish()
        await host.phase("finished")


def play(url: str, races: int) -> None:
    async def one_after_another() -> None:
        for _ in range(races // AT_ONCE):
            await asyncio.wait_for(short_race(url), 60)

    async def side_by_side() -> None:
        await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))

    asyncio.run(side_by_side())


async def soak(redis_url: str, races: int) -> None:
    listener = bind("127.0.0.1", 0)
    url, stage = f"http://127.0.0.1:{listener.getsockname()[1]}", races // STAGES // AT_ONCE * AT_ONCE
    print(f"{'races':>7} {'RSS, MB':>8} {'blocks':>8} {'tasks':>6}")
    async with serving(Config(rate_limits=False, pool_size=0), redis_url, listener) as node:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as players:
            for number in range(1, STAGES + 1):
                await asyncio.get_running_loop().run_in_executor(players, play, url, stage)
                async with asyncio.timeout(60):
                    while node.rooms.held:  # noqa: ASYNC110
                        await asyncio.sleep(0.1)
                gc.collect()
                megabytes = psutil.Process().memory_info().rss / 1e6
                blocks, tasks = sys.getallocatedblocks(), len(asyncio.all_tasks())
                print(f"{number * stage:7} {megabytes:8.1f} {blocks:8} {tasks:6}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000)
    races = parser.parse_args().races
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_redis(find_redis(print), Path(folder), "everysec") as url,
    ):
        asyncio.run(soak(url, races))


if __name__ == "__main__":
    main()
