"""A year's backup, by the command and by the schedule, beside players who move at a steady pace."""

import asyncio
import contextlib
import hashlib
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path

import psutil
from redis import Redis

from bench.server.contenders import redis_program
from bench.server.dialects import ImpatienceDialect
from bench.server.errors import BenchError
from bench.server.games import staggered
from bench.server.load import Field, paced, seated
from bench.server.results import latencies
from bench.storage.site import open_site
from bench.storage.sizes import play_originals
from bench.storage.year import build_year
from impatience.runtime.storage.backup_export import export
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.embedded import embedded_redis
from tests.support.command import impatience
from tests.support.released import TODAY
from tests.support.servers import ServerProcess

PLAYERS, MOVES_PER_SECOND = 200, 2
QUIET_SECONDS = 10
_LONGEST_SECONDS = 300


async def save_a_year(file: Path, races_a_day: int) -> str:
    """Write a year's backup, and return a digest of the data that it was made from."""
    async with open_site(TODAY) as site:
        _, originals = await play_originals(site)
        await site.node.process.stop()
        build_year(site.redis, originals, races_a_day)
        for key in site.redis.scan_iter(count=5000):  # So that none expires between the two digests.
            if 0 < site.redis.ttl(key) < 3600 and "{nodes}" not in key:
                site.redis.expire(key, 86_400)
        url = f"unix://{site.redis.connection_pool.connection_kwargs['path']}"
        await _command("backup", file, "--redis-url", url)
        return await _digest(url)


async def restore(file: Path, folder: Path, digest: str) -> None:
    """Into a data folder, whose Redis syncs each write to disk."""
    with embedded_redis(redis_program(), folder, "always") as url:
        began = time.monotonic()
        said = await _command("restore", file, "--redis-url", url)
        print(f"{said.strip()} That took {time.monotonic() - began:.0f} s.", flush=True)
        if await _digest(url) != digest:
            raise BenchError("what was restored is not what was saved.")


async def measure(folder: Path, rounds: int) -> None:
    """`folder` is a data folder that holds the year."""
    print(
        f"{'':16}{'p99, ms':>9}{'/ none':>8}{'worst, ms':>11}{'Redis, ms':>11}{'s':>6}{'MB':>6}{'RSS, MB':>9}"
    )
    with (
        embedded_redis(redis_program(), folder, "always") as url,
        Redis.from_url(url, decode_responses=True) as redis,
    ):
        redis.config_set("slowlog-log-slower-than", 500, "slowlog-max-len", 100_000)
        for _ in range(rounds):
            with tempfile.TemporaryDirectory(dir=folder) as backups:
                await _round(url, redis, Path(backups))


async def _round(url: str, redis: Redis, backups: Path) -> None:
    async with _playing(url, backups) as (field, server):
        tally = field.racers[0].tally
        baseline = None

        async def observe(title: str, is_over: Callable[[], object]) -> None:
            nonlocal baseline
            redis.slowlog_reset()
            began, counted, peak = time.monotonic(), len(tally.to_ack), 0
            while not is_over():
                peak = max(peak, _resident_bytes_of_backups())
                await asyncio.sleep(0.25)
            seconds, waits = time.monotonic() - began, tally.to_ack[counted:]
            p99 = latencies("ack", waits)["ack_p99_ms"]
            baseline = baseline or p99
            longest = max((entry["duration"] for entry in redis.slowlog_get(-1)), default=0) / 1000
            size = _largest_file(backups)
            print(
                f"{title:16}{p99:9.1f}{p99 / baseline:8.2f}{1000 * max(waits):11.1f}{longest:11.1f}"
                f"{seconds:6.0f}{size / 1e6:6.0f}{peak / 1e6:9.0f}",
                flush=True,
            )

        await observe("No backup", asyncio.create_task(asyncio.sleep(QUIET_SECONDS)).done)
        command = asyncio.create_task(_command("backup", backups / "once.gz", "--redis-url", url))
        await observe("By the command", command.done)
        command.result()
    async with _playing(url, backups, backup_hours=24, backup_dir=backups) as (field, server):
        tally = field.racers[0].tally
        await observe("By the schedule", lambda: "A backup was saved" in server.log_file.read_text())


@contextlib.asynccontextmanager
async def _playing(url: str, folder: Path, **settings: object) -> AsyncIterator[tuple[Field, ServerProcess]]:
    server = ServerProcess(folder / "server.log", redis_url=url, rate_limits="off", **settings)
    async with asyncio.timeout(_LONGEST_SECONDS), contextlib.aclosing(server):
        await server.start()
        async with seated(ImpatienceDialect(), server.port, staggered(PLAYERS, within=1)) as field:
            schedule = paced(field.racers, _LONGEST_SECONDS, rate=MOVES_PER_SECOND)
            playing = asyncio.create_task(field.follow(schedule))
            await asyncio.sleep(0.5)
            try:
                yield field, server
                if playing.done():
                    playing.result()  # Raises what went wrong.
            finally:
                playing.cancel()


def _largest_file(folder: Path) -> int:
    return max((file.stat().st_size for file in folder.glob("*.gz")), default=0)


def _resident_bytes_of_backups() -> int:
    with contextlib.suppress(psutil.Error):
        family = psutil.Process().children(recursive=True)
        return sum(process.memory_info().rss for process in family if "backup" in process.cmdline())
    return 0


async def _command(*args: object) -> str:
    done = await impatience(*args)
    if done.returncode:
        raise BenchError(done.stderr.strip())
    return done.stdout


async def _digest(url: str) -> str:
    """Of every item of every key, with the key's name and expiry, in any order."""
    total = 0
    async with contextlib.aclosing(await Database.open(url, "impatience")) as database:
        async for name, kind, expires_at, content, _ in export(database):
            width = 2 if kind in ("hash", "zset", "stream") else 1
            for start in range(0, len(content), width):
                item = f"{name} {expires_at} {content[start : start + width]}"
                total += int.from_bytes(hashlib.sha256(item.encode()).digest())
    return f"{total:x}"
