"""The servers that are compared. Each trial gets a fresh one, in a fresh folder."""

import contextlib
import dataclasses
import json
import re
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from bench.server.dialects import ColyseusDialect, Dialect, ImpatienceDialect, RelayDialect
from bench.server.errors import BenchError
from bench.server.games import VARIANT
from bench.server.processes import Usage, running, usage
from impatience.engine import VARIANTS
from impatience.service.config import Config
from impatience.store.embedded import embedded_redis, url_for
from impatience.store.redis_program import find_redis

_COLYSEUS = Path(__file__).parent / "colyseus"
_SERVE = (sys.executable, "-m", "impatience", "serve", "--port", "0")
# A new data folder's pool of deals takes minutes to fill. A pool of none rests just as a full one does,
# and the rooms here bring their own seeds.
_SETTINGS = {"IMPATIENCE_RATE_LIMITS": "off", "IMPATIENCE_POOL_SIZE": "0"}


class Contender(StrEnum):
    IMPATIENCE = "impatience"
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
    rivals = {Contender.COLYSEUS, Contender.COLYSEUS_REDIS}.intersection(contenders)
    if rivals and not (shutil.which("node") and (_COLYSEUS / "node_modules").exists()):
        raise BenchError(
            "Colyseus is not installed. Run scripts/bench with Node 20 or later on PATH, "
            "or pass --contenders impatience,relay."
        )


def redis_program() -> str:
    return find_redis(lambda line: print(line, file=sys.stderr))


@contextlib.asynccontextmanager
async def serving(contender: Contender, out: Path) -> AsyncIterator[Server]:
    """While it runs, its process id is in `out`/server.pid, for a profiler."""
    async with contextlib.AsyncExitStack() as stack:
        # Not the system's temporary folder, which may be in memory, where an fsync costs nothing.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="data-", dir=out)))
        if contender is Contender.IMPATIENCE:
            start = _listening(ImpatienceDialect(), [*_SERVE, "--data-dir", folder], folder, _SETTINGS)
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
    return _listening(first.dialect, [*_SERVE, "--redis-url", url_for(first.folder)], folder, _SETTINGS)


@contextlib.asynccontextmanager
async def _listening(
    dialect: Dialect, command: Sequence[str | Path], folder: Path, env: Mapping[str, str]
) -> AsyncIterator[Server]:
    with running(command, folder / "the server.log", env) as program:
        while not (address := re.search(r"(?:127\.0\.0\.1|localhost):(\d+)", await program.read_line())):
            pass
        yield Server(dialect, int(address[1]), program.pid, folder)
