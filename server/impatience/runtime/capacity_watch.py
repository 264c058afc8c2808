"""Warns the host, in the log and in the metrics, before Redis is full."""

import logging
import time

from impatience.runtime.config import Config
from impatience.runtime.metrics import Metrics
from impatience.runtime.storage.capacity import fullest, read_capacity
from impatience.runtime.storage.database import Database

log = logging.getLogger(__name__)

CHECK_SECONDS = 5
REMIND_SECONDS = 3600


class CapacityWatch:
    def __init__(self, config: Config, database: Database, metrics: Metrics) -> None:
        self._database, self._metrics, self._own_folder = database, metrics, config.own_redis_folder
        self._remind_at: dict[tuple[str, str], float] = {}

    async def check(self) -> None:
        readings, now = await read_capacity(self._database, self._own_folder), time.monotonic()
        for resource in {reading.resource for reading in readings}:
            worst = fullest([reading for reading in readings if reading.resource == resource])
            self._metrics.storage_used.labels(resource).set(worst.used)
            self._metrics.storage_limit.labels(resource).set(worst.limit)
            self._metrics.storage_low.labels(resource).set(worst.is_low)
        for reading in readings:
            subject = reading.resource, reading.shard
            if reading.is_low and now >= self._remind_at.get(subject, now):
                self._remind_at[subject] = now + REMIND_SECONDS
                log.warning(
                    f"Redis is running out of {reading.resource}",
                    extra={"cause": str(reading), "remedy": reading.remedy},
                )
