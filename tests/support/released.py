"""The released versions of Impatience, taken from git history so that they can be run beside today's."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

RELEASES = ("243c8f3",)
"""Their commits, oldest first. Add one here, and tests/released holds today's code to it as well."""

ROOT = Path(__file__).parents[2]


class NoHistoryError(Exception):
    """Git is missing, or this copy of the project lacks a release's commit."""


@dataclass(frozen=True)
class Version:
    """A tree of the project, whose code runs in other processes with today's libraries."""

    folder: Path

    @property
    def python(self):
        """The command for a Python in which `import impatience` finds this tree's package."""
        return ("env", f"PYTHONPATH={self.folder / 'server'}", sys.executable)

    @property
    def program(self):
        """This tree's `impatience` command."""
        return (*self.python, "-m", "impatience")

    def run(self, *args, **environment):
        """Run that Python to a successful end, and return what it printed."""
        command = [*self.python, *map(str, args)]
        done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


TODAY = Version(ROOT)


def export(commit, folder):
    """Unpack a commit's server and web client into an empty folder."""
    try:
        archive = subprocess.run(
            ["git", "archive", commit, "server", "client_web"], cwd=ROOT, capture_output=True, check=True
        )
    except (FileNotFoundError, subprocess.CalledProcessError):
        raise NoHistoryError(
            f"The release {commit} is not in this copy's git history. "
            "Use a full clone, or run `git fetch --unshallow`."
        ) from None
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    release = Version(folder)
    # Today's package is installed too. If it won the import, it would be compared with itself.
    imported = Path(release.run("-c", "import impatience; print(impatience.__file__)").strip())
    assert imported.resolve().is_relative_to(folder.resolve()), f"{imported} was imported, not {commit}"
    return release
