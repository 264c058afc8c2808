"""Backups while the server runs. Each is made by `impatience backup`, so that play does not wait for it."""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from impatience.runtime.config import Config
from impatience.runtime.storage.backup_folder import BackupFolder

log = logging.getLogger(__name__)

_RETRY_SECONDS = 600
_LONGEST_SLEEP_SECONDS = 60
"""A wait does not count the time for which the machine is asleep, so the clock is read again this often."""


@contextlib.contextmanager
def scheduled_backups(config: Config, redis_url: str) -> Iterator[None]:
    if not config.backup_hours:
        yield
        return
    schedule = _Schedule(config, redis_url)
    schedule.start()
    try:
        yield
    finally:
        schedule.stopping.set()
        schedule.join()


class _Schedule(threading.Thread):
    def __init__(self, config: Config, redis_url: str) -> None:
        super().__init__(daemon=True)
        self._config, self._redis_url = config, redis_url
        self._folder = BackupFolder(config.backup_folder.absolute(), config.key_prefix)
        self._period = timedelta(hours=config.backup_hours)
        self.stopping = threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                pause = self._step()
            except OSError as error:
                log.error("The backup failed, and will be tried again", extra={"cause": str(error)})
                pause = min(_RETRY_SECONDS, max(self._period.total_seconds(), 1))
            self.stopping.wait(pause)

    def _step(self) -> float:
        """Make a backup if one is due. The files say when that is, so a restart changes nothing."""
        now = datetime.now(UTC)
        if (latest := self._folder.latest(now)) and now < latest + self._period:
            return min((latest + self._period - now).total_seconds(), _LONGEST_SLEEP_SECONDS)
        self._back_up()
        return 0

    def _back_up(self) -> None:
        command = ["backup", str(self._folder.path), "--keep", str(self._config.backup_keep)]
        with subprocess.Popen(
            [sys.executable, "-m", "impatience", *command],
            # Not as an argument, where any user could read its password.
            env=os.environ | {"IMPATIENCE_REDIS_URL": self._redis_url},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            while not self.stopping.is_set():
                with contextlib.suppress(subprocess.TimeoutExpired):
                    said = process.communicate(timeout=0.25)[1].decode(errors="replace").strip()
                    if process.returncode:
                        raise ChildProcessError(said.rpartition("\n")[2].removeprefix("impatience: "))
                    log.info("A backup was saved")
                    if said:
                        log.warning("The backup needs a look", extra={"cause": said})
                    return
            process.terminate()
