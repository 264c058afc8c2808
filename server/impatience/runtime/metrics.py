"""Prometheus metrics. Several workers write to one folder, so any of them can answer for all."""

import os

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        own = self._registry = CollectorRegistry()
        self.connections = Gauge(
            "impatience_connections", "Open sockets", registry=own, multiprocess_mode="livesum"
        )
        self.rooms = Gauge(
            "impatience_rooms", "Rooms held in memory", registry=own, multiprocess_mode="livesum"
        )
        self._actions = Counter("impatience_actions", "Actions stored", registry=own)
        self.new_actions = 0
        """Actions stored since the last `flush`. The library's counters take a lock."""
        self.races = Counter("impatience_races", "Races finished", registry=own)
        self.consumer_failures = Counter(
            "impatience_consumer_failures", "Failures to act on a finished race", ["consumer"], registry=own
        )
        self.refusals = Counter("impatience_refusals", "Messages refused", ["code"], registry=own)
        self.dropped = Counter("impatience_dropped", "Clients dropped for falling behind", registry=own)
        self.resyncs = Counter(
            "impatience_resyncs", "Rooms read afresh because the log had moved on or back", registry=own
        )
        self.ack_seconds = Histogram(
            "impatience_ack_seconds", "From an action to its ack", registry=own, buckets=_SECONDS
        )
        self.loop_lag = Histogram(
            "impatience_loop_lag_seconds", "Event-loop lag", registry=own, buckets=_SECONDS
        )
        self.deal_pool = Gauge(
            "impatience_deal_pool",
            "Proved deals in stock",
            ["variant", "grade"],
            registry=own,
            multiprocess_mode="livemostrecent",
        )
        self.storage_used, self.storage_limit, self.storage_low = (
            Gauge(
                f"impatience_storage_{name}",
                text,
                ["resource"],
                registry=own,
                multiprocess_mode="livemostrecent",
            )
            for name, text in (
                ("used_bytes", "What Redis's fullest shard uses"),
                ("limit_bytes", "What that shard can have"),
                ("low", "1 while that shard is nearly full"),
            )
        )

    def flush(self) -> None:
        self._actions.inc(self.new_actions)
        self.new_actions = 0

    def text(self) -> bytes:
        self.flush()
        if SHARED_FOLDER not in os.environ:
            return generate_latest(self._registry)
        everyone = CollectorRegistry()
        MultiProcessCollector(everyone)  # type: ignore[no-untyped-call]
        return generate_latest(everyone)
