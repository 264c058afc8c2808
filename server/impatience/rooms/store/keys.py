"""A room's keys. append.lua makes the same names from that of the head."""

from impatience.runtime.storage.buckets import bucket_key, bucket_of
from impatience.runtime.storage.keys import Keys

DEADLINES = "due"
"""The name of each bucket's sorted set of room codes, by when each next needs attention."""


def head_key(keys: Keys, code: str) -> str:
    """A hash: the ids that guard the next write, the latest snapshot, and the nodes to publish events to."""
    return bucket_key(keys, bucket_of(code), "room", code)


def with_log(head: str) -> list[str]:
    """A room's two keys. A cluster moves them one by one, and holds back only scripts that name both."""
    return [head, f"{head}:log"]
