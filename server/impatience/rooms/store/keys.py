"""A room's keys. append.lua makes the same names from that of the head."""

from typing import NamedTuple

from impatience.runtime.storage.buckets import bucket_of
from impatience.runtime.storage.keys import Keys

DEADLINES = "due"
"""The name of each bucket's sorted set of room codes, by when each next needs attention."""


class Place(NamedTuple):
    """Where a room is: in its code's narrow bucket or in its wide one. A room never moves."""

    code: str
    wide: bool = False

    @property
    def bucket(self) -> str:
        return bucket_of(self.code, self.wide)


def head_key(keys: Keys, code: str, wide: bool = False) -> str:
    """A hash: the ids that guard the next write, the latest snapshot, and the nodes to publish events to."""
    return keys.name(bucket_of(code, wide), "room", code)


def with_log(head: str) -> list[str]:
    """A room's two keys. A cluster moves them one by one, and holds back only scripts that name both."""
    return [head, f"{head}:log"]
