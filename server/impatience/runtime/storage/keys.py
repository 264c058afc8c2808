"""Key names. The part in braces is the hash tag, which picks a cluster's shard."""

from zlib import crc32

BUCKETS = 64
"""Rooms hash into this many tags. It is part of the stored format."""


def bucket_of(code: str) -> int:
    return crc32(code.encode()) % BUCKETS


def with_log(room_key: str) -> list[str]:
    """A room's two keys. A cluster moves them one by one, and holds back only scripts that name both."""
    return [room_key, f"{room_key}:log"]


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.format = self.name("format")
        self.nodes = self.name("nodes")

    def name(self, tag: str, *parts: str) -> str:
        return ":".join((self.prefix, f"{{{tag}}}", *parts))

    def deadlines(self, bucket: int) -> str:
        return self.name(f"b{bucket}", "due")

    def room(self, code: str) -> str:
        """The room's head. Its log is this name with `:log`."""
        return self.name(f"b{bucket_of(code)}", "room", code)

    def watch_code(self, code: str) -> str:
        return self.name(f"watch:{code}")

    def race(self, race: str) -> str:
        return self.name(f"race:{race}")

    def player(self, player: str, part: str) -> str:
        return self.name(f"player:{player}", part)

    def pool(self, kind: str) -> str:
        return self.name("pool", kind)

    def channel(self, node: str) -> str:
        return f"{self.prefix}:node:{node}"
