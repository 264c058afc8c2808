"""Starting and stopping the programs under test, and reading what they use."""

import asyncio
import contextlib
import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from bench.server.errors import BenchError
from bench.server.load import patience

ROOT = Path(__file__).parents[2]
_STOP_SECONDS = 10


class Program:
    """A child process that speaks in lines."""

    def __init__(self, process: subprocess.Popen[str], name: str) -> None:
        self.pid, self._process, self._name = process.pid, process, name

    async def read_line(self) -> str:
        assert self._process.stdout
        async with patience(f"hear from {self._name}"):
            line: str = await asyncio.to_thread(self._process.stdout.readline)
        if not line:
            raise BenchError(f"{self._name} stopped.")
        return line

    def write_line(self, line: str) -> None:
        print(line, file=self._process.stdin, flush=True)


@contextlib.contextmanager
def running(command: Sequence[str | Path], log: Path, env: Mapping[str, str] = {}) -> Iterator[Program]:
    """Run a program for as long as the block lasts, with none of the caller's Impatience settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("IMPATIENCE_")}
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command,
            cwd=ROOT,
            env={**inherited, **env},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            process_group=0,  # Ctrl-C reaches only the benchmark, which stops things in order.
        ) as process,
    ):
        try:
            yield Program(process, log.stem)
        except BenchError as error:
            if last_words := log.read_text(errors="replace")[-2000:].strip():
                raise BenchError(f"{error}\nThe log of {log.stem} ends:\n{last_words}") from None
            raise
        finally:
            _stop(process)


def _stop(process: subprocess.Popen[str]) -> None:
    family = _family(process.pid)
    try:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_STOP_SECONDS)
    finally:
        for survivor in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                survivor.kill()


@dataclass(frozen=True, slots=True)
class Usage:
    """CPU seconds so far, and resident bytes now. `server` is everything of a contender's but its Redis."""

    server_cpu: float
    redis_cpu: float
    generator_cpu: float
    machine_cpu: float
    server_bytes: int
    redis_bytes: int


def usage(server_pid: int, redis_pid: int | None) -> Usage:
    redis = _family(redis_pid) if redis_pid else []
    server = [process for process in _family(server_pid) if process not in redis]
    machine = psutil.cpu_times()
    return Usage(
        server_cpu=_cpu(server),
        redis_cpu=_cpu(redis),
        generator_cpu=time.process_time(),
        machine_cpu=machine.user + machine.nice + machine.system,
        server_bytes=_resident(server),
        # A child that rewrites the append-only file shares its parent's pages.
        redis_bytes=_resident(redis[:1]),
    )


def _family(pid: int) -> list[psutil.Process]:
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def _cpu(processes: list[psutil.Process]) -> float:
    seconds = 0.0
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds


def _resident(processes: list[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes)
