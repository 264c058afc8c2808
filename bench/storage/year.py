"""A year of four-deck races, made by copying the keys that real ones left."""

import re
from dataclasses import dataclass
from zlib import crc32

from redis import Redis

from bench.storage.site import RECORD_DAYS, ROOM_DAYS

DAYS = 365
_DAY_SECONDS = 86_400
_RACES_COUNTED = 100_000


@dataclass(frozen=True)
class Originals:
    """The keys to copy, in groups that belong together."""

    records: list[list[str]]
    rooms: list[list[str]]
    players: list[list[str]]
    """Each has raced once a day for a year."""

    @property
    def keys(self) -> set[str]:
        return {key for group in (*self.records, *self.rooms, *self.players) for key in group}


def build_year(redis: Redis, originals: Originals, races_a_day: int) -> None:
    """Leave what the default lifetimes would on the year's last day, if each table of four races daily."""
    counts = RECORD_DAYS * races_a_day, ROOM_DAYS * races_a_day, 4 * races_a_day
    for groups, count in zip((originals.records, originals.rooms, originals.players), counts, strict=True):
        with redis.pipeline(transaction=False) as steps:
            for number in range(count):
                for key in groups[number % len(groups)]:
                    steps.copy(key, copy := _renamed(key, number)).expire(copy, _DAY_SECONDS)
                if number % 500 == 0:
                    steps.execute()
            steps.execute()
    redis.delete(*originals.keys)
    for key in redis.scan_iter("*{win-rates}:*", 1000, "zset"):
        _fill(redis, key, min(DAYS * races_a_day, _RACES_COUNTED))


def _renamed(key: str, number: int) -> str:
    code = f"Y{number:05}"
    key = re.sub(r"\{b\d+\}:room:\w+", f"{{b{crc32(code.encode()) % 64}}}:room:{code}", key)
    return re.sub(r"\{(race|player|watch):(\w+)\}", lambda tag: f"{{{tag[1]}:{number:0{len(tag[2])}}}}", key)


def _fill(redis: Redis, key: str, size: int) -> None:
    """Bring a sorted set that everyone shares up to its size, with members like its first."""
    ((member, score),) = redis.zrange(key, 0, 0, withscores=True)
    for start in range(redis.zcard(key), size, 1000):
        numbers = range(start, min(start + 1000, size))
        redis.zadd(key, {f"{number:0{len(member)}}": score + number for number in numbers})
