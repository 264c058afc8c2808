"""Names in Redis. The part in braces is the hash tag: a cluster keeps keys with one tag on one shard."""


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.format = self.name("format")
        self.nodes = self.name("nodes")
        self.topics_channel = f"{prefix}:topics"

    def name(self, tag: str, *parts: str) -> str:
        return ":".join((self.prefix, f"{{{tag}}}", *parts))

    def node_channel(self, node: str) -> str:
        return f"{self.prefix}:node:{node}"
