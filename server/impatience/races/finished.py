"""Delivers each `RaceFinished` to the features that act on it.

The script that closes a race in its room's log also appends the event to a stream in the same bucket, so
there is exactly one for each race. Every consumer has a Redis consumer group on those streams, and any node
may deliver to it. An event that is not acknowledged, because its consumer failed or its node died, is
delivered again. So a consumer must be idempotent: a second delivery of one race changes nothing.
"""

import asyncio
import logging
from collections.abc import Sequence
from itertools import compress
from typing import Protocol

from pydantic import BaseModel

from impatience.races.model import RaceFinished
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime
from impatience.runtime.steps import rest
from impatience.runtime.storage import buckets
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

STREAM = "finished"
"""The name of each bucket's stream."""
POLL_SECONDS = 0.5
CONSUMER_SECONDS = 8
"""A consumer that takes longer over one race has failed."""
REDELIVER_MS = 10_000

_CLAIM, _ACKNOWLEDGE = (Script.beside(__file__, name) for name in ("claim", "acknowledge"))
_CLAIMED_AT_ONCE = 16


class Consumer(Protocol):
    name: str
    """Its consumer group. It is stored, so it never changes."""
    prompt: bool
    """Whether it gets the event before players are told `finished`, so that they find what it writes."""

    async def consume(self, finished: RaceFinished) -> None: ...


class _Entry(BaseModel):
    event: RaceFinished
    consumers: list[str]
    """Those of the node that closed the race. The entry is kept until each of them has acknowledged it."""
    consumed_by: list[str]
    """The prompt consumers that have had it already."""


class FinishedRaces:
    def __init__(self, runtime: Runtime, consumers: Sequence[Consumer]) -> None:
        self._runtime = runtime
        self._consumers = {consumer.name: consumer for consumer in consumers}
        self._sweep = buckets.Sweep(runtime.database, STREAM)
        self._deliveries: dict[str, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._runtime.tasks.repeat(self._poll, POLL_SECONDS)

    async def prepare(self, finished: RaceFinished) -> str:
        """Give the event to the prompt consumers, and return the entry to append as the race is closed.

        One that fails holds nothing up: it gets the event from the stream, as the others do.
        """
        prompt = [consumer for consumer in self._consumers.values() if consumer.prompt]
        succeeded = await asyncio.gather(*(self._offer(consumer, finished) for consumer in prompt))
        names = [consumer.name for consumer in compress(prompt, succeeded)]
        return _Entry(event=finished, consumers=list(self._consumers), consumed_by=names).model_dump_json()

    async def _poll(self) -> None:
        """One look serves all the consumers. One that is still busy sits it out, and holds up no other."""
        if streams := await self._sweep.step(lambda steps, key: steps.xlen(key)):
            for name, consumer in self._consumers.items():
                if name not in self._deliveries or self._deliveries[name].done():
                    self._deliveries[name] = self._runtime.tasks.spawn(self._deliver_from(streams, consumer))

    async def _deliver_from(self, streams: list[str], consumer: Consumer) -> None:
        database = self._runtime.database

        async def deliver(stream: str, entry_id: str, text: str) -> None:
            entry = _Entry.model_validate_json(text)
            if consumer.name in entry.consumed_by or await self._offer(consumer, entry.event):
                await database.script(_ACKNOWLEDGE, [stream], consumer.name, entry_id)

        args = consumer.name, REDELIVER_MS, _CLAIMED_AT_ONCE, self._runtime.config.room_ttl
        deliveries = []
        for entry in await buckets.collect(database, _CLAIM, streams, *args):
            await rest()  # A round's races end together, and every consumer finds them in the same poll.
            deliveries.append(self._runtime.tasks.spawn(deliver(*entry)))
        if deliveries:
            await asyncio.wait(deliveries)

    async def _offer(self, consumer: Consumer, finished: RaceFinished) -> bool:
        facts = {"consumer": consumer.name, "race": finished.race}
        try:
            async with asyncio.timeout(CONSUMER_SECONDS):
                try:
                    await consumer.consume(finished)
                except StoreError:
                    await consumer.consume(finished)  # Most often one connection broke, and Redis is well.
        except (StoreError, TimeoutError) as error:
            log.warning("A finished race will be recorded later", extra=facts | {"cause": str(error)})
        except Exception:
            log.exception("A consumer of finished races failed, and will be tried again", extra=facts)
        else:
            return True
        self._runtime.metrics.consumer_failures.labels(consumer.name).inc()
        return False
