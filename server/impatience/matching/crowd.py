"""How many people are playing and waiting. Each node counts its own, and a reader adds up the live nodes'."""

from collections import Counter

from impatience.matching.queue import Queue
from impatience.protocol.documents import Crowd
from impatience.rooms.registry import RoomRegistry
from impatience.runtime.runtime import Runtime

TOPIC = "crowd"
COUNT_SECONDS = 1
_KEPT_MS = 60_000
_NOBODY = Crowd(playing=0, waiting={})


class CrowdCount:
    def __init__(self, runtime: Runtime, rooms: RoomRegistry, queue: Queue) -> None:
        self._runtime, self._database, self._rooms, self._queue = runtime, runtime.database, rooms, queue
        self._key = runtime.database.keys.name("crowd")
        self._stored, self._renew_at = _NOBODY, 0
        self._alive: set[str] = set()

    def start(self) -> None:
        self._runtime.tasks.repeat(self._count, COUNT_SECONDS)

    async def read(self) -> Crowd:
        stored = await self._database.command("HGETALL", self._key)
        if dead := await self._runtime.health.dead_among(set(stored)):
            await self._database.command("HDEL", self._key, *dead)
        counts = [Crowd.model_validate_json(text) for node, text in stored.items() if node not in dead]
        waiting = sum((Counter(each.waiting) for each in counts), Counter[str]())
        return Crowd(playing=sum(each.playing for each in counts), waiting=dict(sorted(waiting.items())))

    async def _count(self) -> None:
        runtime, now = self._runtime, self._runtime.clock.now()
        if self._alive != runtime.health.alive:
            self._alive = set(runtime.health.alive)
            runtime.topics.wake(TOPIC)
        here = Crowd(playing=self._playing_here(), waiting=self._queue.waiting())
        if here != self._stored or (here != _NOBODY and now >= self._renew_at):
            key, text = self._key, here.model_dump_json()
            await self._database.pipeline(
                lambda steps: steps.hset(key, runtime.node, text).pexpire(key, _KEPT_MS)
            )
            await self._database.announce(TOPIC)
            self._stored, self._renew_at = here, now + _KEPT_MS // 4

    def _playing_here(self) -> int:
        return sum(
            run.status == "playing" and not run.program and player in room.broadcaster.seated
            for room in self._rooms.held.values()
            for player, run in room.state.race.runs.items()
        )
