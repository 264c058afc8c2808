"""Finding a Redis server to run, and installing one if there is none."""

import asyncio
import errno
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from impatience.runtime.errors import StartupError
from impatience.runtime.storage.database import OLDEST_REDIS

OTHER_WAYS = "Pass --redis-url to use a Redis of your own, or run `docker compose up`."


def find_redis(tell: Callable[[str], None]) -> str:
    """The path of a Redis or Valkey that is new enough. `tell` gets a line if one has to be installed."""
    if sys.platform == "win32":
        raise StartupError(f"Redis does not run on Windows by itself. {OTHER_WAYS}")
    on_path = filter(None, map(shutil.which, ("redis-server", "valkey-server")))
    return next(filter(_is_recent, on_path), None) or _installed(tell)


def why_it_cannot_run(program: str, error: OSError) -> str:
    if error.errno == errno.ENOENT and Path(program).exists():
        # The system reports the program as missing when it is the program's loader that is.
        cause = "it needs glibc's loader, which this system lacks, as Alpine and NixOS do"
    elif error.errno == errno.EACCES:
        cause = "it is not executable, or its disk is mounted noexec"
    elif error.errno == errno.ENOEXEC:
        cause = "it is damaged, or was built for another kind of machine"
    else:
        cause = str(error.strerror)
    return f"cannot run {program}: {cause}. Install your system's own redis-server, 7 or later. {OTHER_WAYS}"


def _is_recent(program: str) -> bool:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    version = re.search(r"v=(\d+)\.(\d+)", said)
    return version is not None and (int(version[1]), int(version[2])) >= OLDEST_REDIS


def _installed(tell: Callable[[str], None]) -> str:
    import fcntl

    cache = user_cache_path("impatience")
    prefix = cache / "redis"
    program, finished = prefix / "bin" / "redis-server", prefix / ".finished"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "install.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (finished.exists() and program.exists()):
                tell(f"No Redis 7 or later on PATH. Installing conda-forge's into {prefix}, once.")
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(prefix, cache / "downloads"))
                finished.touch()
                shutil.rmtree(cache / "downloads", ignore_errors=True)
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).partition("\n")[0]
        raise StartupError(f"could not install Redis ({cause}). {OTHER_WAYS}") from None
    return str(program)


async def _install(prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        ["redis-server >=7"],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
