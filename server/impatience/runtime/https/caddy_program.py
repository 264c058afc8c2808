"""Finding a Caddy to run, and installing one if there is none."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from impatience.runtime.errors import StartupError
from impatience.runtime.programs.conda_forge import InstallError, installed
from impatience.runtime.programs.versions import is_recent

OTHER_WAYS = "Put Caddy 2.10 or later on PATH, or run `docker compose up` with IMPATIENCE_DOMAIN set."


def find_caddy(tell: Callable[[str], None]) -> str:
    """The path of a Caddy that is new enough. `tell` gets a line if one has to be installed."""
    if sys.platform == "win32":
        raise StartupError(
            "--domain does not work on Windows. Run `docker compose up` with IMPATIENCE_DOMAIN set."
        )
    if (on_path := shutil.which("caddy")) and is_recent(on_path, (2, 10)):
        return on_path

    def announce(prefix: Path) -> None:
        tell(f"No Caddy 2.10 or later on PATH. Installing conda-forge's into {prefix}, once.")

    try:
        return installed("caddy", "caddy", "2.10", announce)
    except InstallError as error:
        raise StartupError(f"could not install Caddy ({error}). {OTHER_WAYS}") from None
