"""What things take in Redis, today and in the latest release, and what a year's backup does to play.

    python -m bench.storage sizes     # needs 5 GB of memory
    python -m bench.storage backup    # needs 3 GB of disk, in bench/out

The exit status is 1 if the backup does not restore to the same data. It never depends on a figure.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from bench.server.errors import BenchError
from bench.storage import backups, sizes
from bench.storage.site import open_site
from tests.support.released import RELEASES, TODAY, NoHistoryError, Version, export

_OUT = Path(__file__).parents[1] / "out"


async def figures_of(version: Version, races_a_day: int) -> sizes.Figures:
    async with open_site(version) as year, open_site(version) as other:
        races, rest = await asyncio.gather(sizes.measure(year, races_a_day), sizes.measure_the_rest(other))
    return races | rest


async def compare(races_a_day: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        versions = TODAY, export(RELEASES[-1], Path(folder))
        today, released = await asyncio.gather(*(figures_of(version, races_a_day) for version in versions))
    print(f"{'Bytes':52}{'Today':>15}{RELEASES[-1]:>15}{'Ratio':>7}")
    for name, size in today.items():
        beside = f"{released[name]:15,.0f}{size / released[name]:7.2f}" if name in released else ""
        print(f"{name:52}{size:15,.0f}{beside}")


async def back_up(races_a_day: int, rounds: int) -> None:
    _OUT.mkdir(exist_ok=True)
    # Not the system's temporary folder, which may be in memory, where an fsync costs nothing.
    with tempfile.TemporaryDirectory(prefix="year-", dir=_OUT) as scratch:
        file, folder = Path(scratch, "year.jsonl.gz"), Path(scratch, "data")
        await backups.restore(file, folder, await backups.save_a_year(file, races_a_day))
        await backups.measure(folder, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bench.storage", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=["sizes", "backup"])
    parser.add_argument("--races-a-day", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=1, help="of the backup")
    args = parser.parse_args()
    try:
        asyncio.run(
            compare(args.races_a_day) if args.part == "sizes" else back_up(args.races_a_day, args.rounds)
        )
    except (BenchError, NoHistoryError) as error:
        sys.exit(f"The benchmark failed: {error}")


if __name__ == "__main__":
    main()
