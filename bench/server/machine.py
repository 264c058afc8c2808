"""The computer that the benchmark runs on."""

import contextlib
import os
import platform
import re
import resource
import subprocess
from pathlib import Path

import psutil

from bench.server.contenders import redis_program
from bench.server.errors import BenchError

_OTHER_FILES = 500


def describe() -> str:
    memory = psutil.virtual_memory().total / 2**30
    programs = [
        f"Python {platform.python_version()}",
        *_version("Redis", redis_program()),
        *_version("Node", "node"),
    ]
    hardware = f"{os.cpu_count()} cores of {_processor()}, {memory:.0f} GiB"
    return ", ".join([hardware, platform.system(), *programs])


def allow_many_sockets() -> None:
    """Servers that are started from here inherit the limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536) if hard > 0 else 24_576), hard)
        )


def require_sockets(count: int) -> None:
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if 0 < limit < count + _OTHER_FILES:
        raise BenchError(
            f"it needs {count:,} sockets at once, and may open {limit:,} files. "
            "Raise `ulimit -n`, or use fewer --contenders or --players."
        )


def _processor() -> str:
    with contextlib.suppress(OSError):
        if model := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return model[1]
    return platform.machine()


def _version(name: str, program: str) -> list[str]:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    except OSError:
        return []
    return [f"{name} {version}" for version in re.findall(r"\d+\.\d+\.\d+", said)[:1]]
