"""Logging for trouble that can come with every request, and would otherwise fill the log."""

import logging
import time

QUIET_SECONDS = 60
MOST_AT_ONCE = 10


class OccasionalLog:
    """Writes a line once a minute at most, and only a few different lines in any minute."""

    def __init__(self, logger: logging.Logger, level: int) -> None:
        self._logger, self._level = logger, level
        self._written_at: dict[tuple[str, ...], float] = {}

    def write(self, message: str, **facts: str) -> None:
        now, line = time.monotonic(), (message, *facts.values())
        recent = self._written_at = {
            key: at for key, at in self._written_at.items() if now - at < QUIET_SECONDS
        }
        if line not in recent and len(recent) < MOST_AT_ONCE:
            recent[line] = now
            self._logger.log(self._level, message, extra=facts)
