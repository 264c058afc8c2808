"""The time that all nodes agree on."""

import time


class Clock:
    """Redis's time, in Unix milliseconds, whatever this machine's own clock says."""

    def __init__(self) -> None:
        self._offset = time.time() * 1000 - time.monotonic() * 1000
        self.skew = 0
        """Milliseconds added to every reading and every stamp. Tests move time with it."""

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._offset) + self.skew

    def set(self, redis_ms: int, asked_at: float) -> None:
        """Take in a reading of Redis's clock that was asked for at the monotonic time `asked_at`."""
        asked, answered = asked_at * 1000, time.monotonic() * 1000
        # The reading was taken between those two moments. Move only as far as it proves us wrong,
        # so that a slow answer does not drag the clock about.
        self._offset = min(max(self._offset, redis_ms - answered), redis_ms + 1 - asked)
