"""How long a room waits for its deal on a cold server and on a warm one, and what an idle server costs.

    python -m bench.dealing [--rounds 3]

Each cold try starts a server on a new data folder, and asks for the deal as soon as it is listening.
"""

import argparse
import asyncio
import contextlib
import itertools
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from bench.server.processes import usage
from impatience.engine import VARIANTS
from impatience.runtime.config import Config
from impatience.solver.levels import GRADES
from tests.support.servers import ServerProcess

KINDS = list(itertools.product(VARIANTS, GRADES))
FILLING_SECONDS = 15
IDLE_SECONDS = 20


@contextlib.asynccontextmanager
async def new_server() -> AsyncIterator[ServerProcess]:
    with tempfile.TemporaryDirectory() as folder:
        log, pool_size = Path(folder, "server.log"), Config.model_fields["pool_size"].default
        server = ServerProcess(log, "--data-dir", Path(folder, "data"), pool_size=pool_size)
        try:
            yield await server.start()
        finally:
            await server.aclose()


async def wait_for_deal(server: ServerProcess, variant: str, grade: str) -> float:
    client, began = await server.client(), time.monotonic()
    await client.create(variant, grade=grade)
    await client.until(lambda room: room["deal"] == "proved")
    return time.monotonic() - began


async def cold_wait(variant: str, grade: str) -> float:
    async with new_server() as server:
        return await wait_for_deal(server, variant, grade)


async def idle_share(server: ServerProcess) -> float:
    """Of one core, with its workers and its Redis."""
    before = usage(server.process.pid, None).server_cpu
    await asyncio.sleep(IDLE_SECONDS)
    return (usage(server.process.pid, None).server_cpu - before) / IDLE_SECONDS


def report(name: str, waits: list[float]) -> None:
    print(f"{name}: median {median(waits):.3f} s, longest {max(waits):.3f} s, of {len(waits)} deals")


async def measure(rounds: int) -> None:
    report("Cold", [await cold_wait(*kind) for kind in KINDS * rounds])
    async with new_server() as server:
        await asyncio.sleep(FILLING_SECONDS)
        print(f"Idle, from {FILLING_SECONDS} s after its start: {await idle_share(server):.1%} of a core")
        report("Warm", [await wait_for_deal(server, *kind) for kind in KINDS])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.dealing", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="cold tries of each game and grade")
    asyncio.run(measure(parser.parse_args().rounds))


if __name__ == "__main__":
    main()
