"""A child process that is started again when it dies."""

import fcntl
import logging
import subprocess
import threading
from abc import ABC, abstractmethod
from typing import IO

from impatience.runtime.errors import StartupError

log = logging.getLogger(__name__)

STOP_SECONDS = 30


class Supervised(ABC):
    def __init__(self, name: str) -> None:
        self._name = name
        self._process: subprocess.Popen[bytes] | None = None
        self._changing = threading.Lock()
        self._stopping = threading.Event()

    @abstractmethod
    def start(self) -> None:
        """Set `_process`, and return once it is ready. Raises `StartupError` or `OSError`."""

    def supervise(self) -> None:
        threading.Thread(target=self._keep_running, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        with self._changing:
            if self._process is None:
                return
            self._process.terminate()
            try:
                self._process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def _keep_running(self) -> None:
        while not self._stopping.wait(0.5):
            with self._changing:
                if self._process and self._process.poll() is not None and not self._stopping.is_set():
                    log.error(f"{self._name} stopped, and is being restarted")
                    try:
                        self.start()
                    except (StartupError, OSError) as error:
                        log.error(f"{self._name} could not be restarted", extra={"cause": str(error)})


def try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
