"""The servers that are compared. Each trial gets a fresh one, in a fresh folder."""

import asyncio
import atexit
import contextlib
import dataclasses
import functools
import json
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from bench.server.dialects import ColyseusDialect, Dialect, ImpatienceDialect, RelayDialect, ReorderedDialect
from bench.server.errors import BenchError
from bench.server.games import VARIANT
from bench.server.processes import Usage, running, usage
from impatience.engine import VARIANTS
from impatience.runtime.config import Config
from impatience.runtime.storage.embedded import embedded_redis, url_for
from impatience.runtime.storage.redis_program import find_redis
from tests.support.released import RELEASES, TODAY, NoHistoryError, Version, export

RELEASE = RELEASES[-1]

_COLYSEUS = Path(__file__).parent / "colyseus"
_SERVE = ("serve", "--port", "0")
# A new data folder's pool of deals takes minutes to fill. A pool of none rests just as a full one does,
# and the rooms here bring their own seeds.
_SETTINGS = {"IMPATIENCE_RATE_LIMITS": "off", "IMPATIENCE_POOL_SIZE": "0"}


class Contender(StrEnum):
    IMPATIENCE = "impatience"
    REORDERED = "reordered"
    RELEASED = "released"
    RELAY = "relay"
    COLYSEUS = "colyseus"
    COLYSEUS_REDIS = "colyseus-redis"


@dataclass(frozen=True, slots=True)
class Server:
    dialect: Dialect
    port: int
    pid: int
    folder: Path

    def usage(self) -> Usage:
        redis = self.folder / "redis.pid"
        return usage(self.pid, int(redis.read_text()) if redis.exists() else None)


def require_installed(contenders: Sequence[Contender]) -> None:
    if Contender.RELEASED in contenders:
        _released()
    rivals = {Contender.COLYSEUS, Contender.COLYSEUS_REDIS}.intersection(contenders)
    if rivals and not (shutil.which("node") and (_COLYSEUS / "node_modules").exists()):
        raise BenchError(
            "Colyseus is not installed. Run scripts/bench with Node 20 or later on PATH, "
            "or pass --contenders impatience,released,relay."
        )


@functools.cache
def _released() -> Version:
    """The latest release, unpacked once for the whole run."""
    folder = Path(tempfile.mkdtemp(prefix="release-"))
    atexit.register(shutil.rmtree, folder)
    try:
        return export(RELEASE, folder)
    except NoHistoryError as error:
        raise BenchError(f"{error} Or leave `released` out of --contenders.") from None


def redis_program() -> str:
    return find_redis(lambda line: print(line, file=sys.stderr))


@contextlib.asynccontextmanager
async def serving(contender: Contender, out: Path) -> AsyncIterator[Server]:
    """While it runs, its process id is in `out`/server.pid, for a profiler."""
    async with contextlib.AsyncExitStack() as stack:
        # Not the system's temporary folder, which may be in memory, where an fsync costs nothing.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="data-", dir=out)))
        if contender in (Contender.IMPATIENCE, Contender.REORDERED, Contender.RELEASED):
            version = _released() if contender is Contender.RELEASED else TODAY
            dialect = ReorderedDialect() if contender is Contender.REORDERED else ImpatienceDialect()
            start = _listening(dialect, [*version.program, *_SERVE, "--data-dir", folder], folder, _SETTINGS)
        elif contender is Contender.RELAY:
            start = _listening(RelayDialect(), [sys.executable, "-m", "bench.server.relay"], folder, {})
        else:
            env = {"NODE_ENV": "production", "VARIANT": json.dumps(dataclasses.asdict(VARIANTS[VARIANT]))}
            if contender is Contender.COLYSEUS_REDIS:
                fsync = Config.model_fields["fsync"].default
                url = stack.enter_context(embedded_redis(redis_program(), folder, fsync))
                env["REDIS_URL"] = url
            start = _listening(ColyseusDialect(), ["node", _COLYSEUS / "server.js"], folder, env)
        server = await stack.enter_async_context(start)
        pid_file = out / "server.pid"
        pid_file.write_text(f"{server.pid}\n")
        stack.callback(pid_file.unlink, missing_ok=True)
        yield server


def another_node(first: Server) -> contextlib.AbstractAsyncContextManager[Server]:
    """A second Impatience, on the first one's Redis."""
    folder = first.folder / "second"
    folder.mkdir()
    return node_on(url_for(first.folder), folder, {})


def node_on(
    redis_url: str, folder: Path, settings: Mapping[str, str]
) -> contextlib.AbstractAsyncContextManager[Server]:
    command = [*TODAY.program, *_SERVE, "--redis-url", redis_url]
    return _listening(ImpatienceDialect(), command, folder, {**_SETTINGS, **settings})


@contextlib.asynccontextmanager
async def _listening(
    dialect: Dialect, command: Sequence[str | Path], folder: Path, env: Mapping[str, str]
) -> AsyncIterator[Server]:
    with running(command, folder / "the server.log", env) as program:
        while not (address := re.search(r"(?:127\.0\.0\.1|localhost):(\d+)", await program.read_line())):
            pass
        yield Server(dialect, int(address[1]), program.pid, folder)
        # Lets the players' sockets close. Otherwise the server waits for them as long as it may.
        await asyncio.sleep(0)
