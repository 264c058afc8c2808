"""Installing a program from conda-forge into the user's cache folder."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path


class InstallError(Exception):
    """The message is the cause, in one line."""


def installed(folder: str, package: str, oldest: str, on_install: Callable[[Path], None]) -> str:
    """The path of the program that has the package's name. Only the first call downloads anything."""
    import fcntl

    cache = user_cache_path("impatience")
    prefix = cache / folder
    program, finished = prefix / "bin" / package, prefix / ".finished"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "install.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (finished.exists() and program.exists()):
                on_install(prefix)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(f"{package} >={oldest}", prefix, cache / "downloads"))
                finished.touch()
                shutil.rmtree(cache / "downloads", ignore_errors=True)
    except Exception as error:  # rattler's errors share no base class.
        raise InstallError(str(error).partition("\n")[0]) from None
    return str(program)


async def _install(wanted: str, prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [wanted],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
