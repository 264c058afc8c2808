"""Finding a Redis server to run, and installing one if there is none."""

import errno
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from impatience.runtime.errors import StartupError
from impatience.runtime.programs.conda_forge import InstallError, installed
from impatience.runtime.programs.versions import is_recent
from impatience.runtime.storage.database import OLDEST_REDIS

OTHER_WAYS = "Pass --redis-url to use a Redis of your own, or run `docker compose up`."


def find_redis(tell: Callable[[str], None]) -> str:
    """The path of a Redis or Valkey that is new enough. `tell` gets a line if one has to be installed."""
    if sys.platform == "win32":
        raise StartupError(f"Redis does not run on Windows by itself. {OTHER_WAYS}")
    on_path = filter(None, map(shutil.which, ("redis-server", "valkey-server")))
    return next((program for program in on_path if is_recent(program, OLDEST_REDIS)), None) or _installed(
        tell
    )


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


def _installed(tell: Callable[[str], None]) -> str:
    def announce(prefix: Path) -> None:
        tell(f"No Redis 7 or later on PATH. Installing conda-forge's into {prefix}, once.")

    try:
        return installed("redis", "redis-server", "7", announce)
    except InstallError as error:
        raise StartupError(f"could not install Redis ({error}). {OTHER_WAYS}") from None
