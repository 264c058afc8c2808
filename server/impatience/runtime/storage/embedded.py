"""A Redis of the server's own, in its data folder, for hosts who have none."""

import contextlib
import hashlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from urllib.parse import quote

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from impatience.runtime.errors import StartupError
from impatience.runtime.programs.supervised import STOP_SECONDS, Supervised, try_lock
from impatience.runtime.storage.append_only import cut_unwritten_tail, repair_advice
from impatience.runtime.storage.redis_program import OTHER_WAYS, why_it_cannot_run

_LONGEST_SOCKET_PATH = 100
_LOADER_FAILED = 127
"""The exit status of a program that lacks a shared library."""


class FolderInUseError(StartupError):
    pass


def url_for(folder: Path) -> str:
    return f"unix://{quote(str(_socket_path(folder.resolve())))}"


@contextlib.contextmanager
def embedded_redis(program: str, folder: Path, fsync: str) -> Iterator[str]:
    """Run Redis on `folder`, restarting it if it dies, and give its URL. Raises `StartupError`."""
    with contextlib.ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            folder = folder.resolve()
            if not try_lock(stack.enter_context((folder / "server.lock").open("w"))):
                raise FolderInUseError(
                    f"another server is using {folder}. Stop it, or choose another folder with --data-dir."
                )
            redis = _Redis(program, folder, fsync)
            stack.callback(redis.stop)
            redis.start()
        except OSError as error:
            raise StartupError(f"cannot use the data folder {folder}: {error.strerror}.") from None
        redis.supervise()
        yield url_for(folder)


class _Redis(Supervised):
    def __init__(self, program: str, folder: Path, fsync: str) -> None:
        super().__init__("Redis")
        self._folder, self._socket, self._log = folder, _socket_path(folder), folder / "redis.log"
        self._program = program
        self._config = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "700",
            "pidfile": str(folder / "redis.pid"),
            "appendonly": "yes",
            "appendfsync": fsync,
            # Plain commands, with no snapshot format in them, suit any Redis or Valkey that turns up on PATH.
            "aof-use-rdb-preamble": "no",
            "save": "",
        }

    def start(self) -> None:
        _make_private(self._socket.parent, self._folder)
        # Redis inherits this lock, so it is held for exactly as long as a Redis runs on the folder.
        with (self._folder / "redis.lock").open("w") as lock:
            self._stop_orphan(lock)
            cut_unwritten_tail(self._folder)
            process = self._process = self._launch(lock)
        while not self._send("PING"):
            if process.poll() is not None:
                raise StartupError(self._why_it_stopped(process.returncode))
            time.sleep(0.02)

    def stop(self) -> None:
        super().stop()
        if self._socket.parent != self._folder:
            with contextlib.suppress(OSError):
                self._socket.parent.rmdir()

    def _stop_orphan(self, lock: IO[str]) -> None:
        """A server that was killed leaves its Redis running."""
        deadline = time.monotonic() + STOP_SECONDS
        while not try_lock(lock):
            if time.monotonic() > deadline:
                raise StartupError(
                    f"an earlier Redis on {self._folder} will not stop. Its id is in redis.pid."
                )
            self._send("SHUTDOWN")
            time.sleep(0.05)

    def _send(self, command: str) -> bool:
        try:
            with Redis(
                unix_socket_path=str(self._socket), socket_timeout=2, retry=Retry(NoBackoff(), 0)
            ) as redis:
                redis.execute_command(command)
        except (RedisError, OSError):
            return False
        return True

    def _launch(self, lock: IO[str]) -> subprocess.Popen[bytes]:
        options = [word for name, value in self._config.items() for word in (f"--{name}", value)]
        with self._log.open("w") as output:
            try:
                return subprocess.Popen(
                    [self._program, *options],
                    cwd=self._folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fileno()],
                    env=os.environ | {"LC_ALL": "C"},
                    # Ctrl-C must reach only the server, which still needs Redis while it drains.
                    start_new_session=True,
                )
            except OSError as error:
                raise StartupError(why_it_cannot_run(self._program, error)) from None

    def _why_it_stopped(self, status: int) -> str:
        said = self._log.read_text(errors="replace").strip()
        last_words = said.rpartition("\n")[2] or "(nothing)"
        if "check-aof" in said:
            return f"the data in {self._folder} is damaged. {repair_advice(self._program, self._folder)}"
        if status < 0 or status == _LOADER_FAILED:
            how = signal.strsignal(-status) if status < 0 else last_words
            return f"{self._program} cannot run on this system: {how}. {OTHER_WAYS}"
        return f"Redis would not start. {self._log} ends: {last_words}"


def _socket_path(folder: Path) -> Path:
    name = f"impatience-{os.getuid()}-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
    homes = (folder, Path(tempfile.gettempdir(), name), Path("/tmp", name))
    return next(path for home in homes if len(bytes(path := home / "redis.sock")) <= _LONGEST_SOCKET_PATH)


def _make_private(socket_home: Path, folder: Path) -> None:
    if socket_home != folder:
        socket_home.mkdir(mode=0o700, exist_ok=True)
        if socket_home.lstat().st_uid != os.getuid():
            raise StartupError(
                f"{socket_home} belongs to another user. Remove it, or use a shorter --data-dir."
            )
