"""Writes that wait until replicas have them, so that they outlive the primary.

`WAIT` counts the replicas that have all that its own connection has written. So it goes on the connection
that made the write, and after any script, inside which it would not block.
"""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from redis.asyncio import Redis
from redis.commands.cluster import READ_COMMANDS
from redis.exceptions import AskError, MovedError, RedisError, TryAgainError

from impatience.runtime.storage import connect
from impatience.runtime.storage.script import Script

TOUCH = Script.beside(__file__, "touch")

REMEDY = (
    "Bring a replica back, or add one. "
    "To play on without, and risk the latest moves in a failover, lower IMPATIENCE_MIN_REPLICAS."
)

_READS = READ_COMMANDS | {"PEXPIRETIME", "XLEN", "ZLEXCOUNT", "ZMSCORE", "ZREVRANGE", "ZREVRANGEBYSCORE"}
_MOVING_SLOT_SECONDS = 0.05

Step = tuple[tuple[Any, ...], Mapping[str, Any]]
"""A command and its options, as a pipeline of redis-py's holds them."""


class TooFewReplicasError(RedisError):
    """The write may be on the primary, and may yet reach the replicas."""


class Servers(Protocol):
    def server_of(self, key: str) -> str: ...

    async def locate(self, key: str) -> None: ...


def may_write(args: tuple[Any, ...]) -> bool:
    """Whether a command, other than a script, could change a key. Every key has a brace in it."""
    return args[0] not in _READS and len(args) > 1 and "{" in str(args[1])


class Replication:
    def __init__(self, servers: Servers, replicas: int, seconds: float) -> None:
        self._servers, self._replicas = servers, replicas
        self.wait = ("WAIT", replicas, round(seconds * 1000))
        # Apart from those for reading, since a connection that waits can do nothing else.
        self._clients: dict[str, Redis] = {}

    def shortfall(self, answer: int | Exception) -> Exception | None:
        """What is wrong, given the answer to `wait`."""
        if isinstance(answer, Exception):
            return answer
        if answer < self._replicas:
            return TooFewReplicasError(
                f"{answer} of the {self._replicas} replicas needed took a write in time"
            )
        return None

    async def write(self, steps: Sequence[Step]) -> list[Any]:
        """Carry out commands, each where its key is, and give their answers once the replicas have them."""
        by_tag: dict[str, list[int]] = defaultdict(list)
        for index, (args, _) in enumerate(steps):
            by_tag[_key_of(args).partition("}")[0] + "}"].append(index)
        answers: dict[int, Any] = {}
        for tag, indexes in by_tag.items():
            for index, answer in zip(
                indexes, await self._write(tag, [steps[i] for i in indexes]), strict=True
            ):
                answers[index] = answer
        return [answers[index] for index in range(len(steps))]

    def take_clients(self) -> list[Redis]:
        """For the caller to close. Later writes connect afresh."""
        clients, self._clients = self._clients, {}
        return list(clients.values())

    async def _write(self, tag: str, steps: list[Step]) -> list[Any]:
        """A command that a cluster has turned away was not carried out, so only those are sent again."""
        answers, invited_to = await self._send(self._servers.server_of(tag), tag, steps), None
        for index, step in enumerate(steps):
            while isinstance(answer := answers[index], AskError | TryAgainError):
                if isinstance(answer, MovedError):
                    await self._servers.locate(tag)
                elif isinstance(answer, TryAgainError):
                    await asyncio.sleep(_MOVING_SLOT_SECONDS)
                server, invited_to = self._servers.server_of(tag), None
                if type(answer) is AskError:
                    invited_to = connect.with_address(server, answer.host, answer.port)
                (answers[index],) = await self._send(invited_to or server, tag, [step], ask=bool(invited_to))
            if isinstance(answer, Exception):
                raise answer
        return answers

    async def _send(self, server: str, tag: str, steps: list[Step], *, ask: bool = False) -> list[Any]:
        if server not in self._clients:
            self._clients[server] = connect.client_for(server)
        pipeline = self._clients[server].pipeline(transaction=False)
        # A step may find its work already done, by a connection that never learned whether the replicas got
        # it. They get writes in order, so waiting for one of our own covers that too.
        touch: Step = (("EVAL", TOUCH.source, 1, f"{tag}:touched"), {})
        for args, options in (*steps, touch):
            if ask:
                pipeline.execute_command("ASKING")
            pipeline.execute_command(*args, **options)
        pipeline.execute_command(*self.wait)
        *answers, confirmed = await pipeline.execute(raise_on_error=False)
        *answers, touched = answers[1::2] if ask else answers
        if not all(isinstance(answer, Exception) for answer in answers):
            if shortfall := self.shortfall(confirmed):
                raise shortfall
            if isinstance(touched, Exception) and not isinstance(touched, AskError):
                raise touched
        return answers


def _key_of(args: tuple[Any, ...]) -> str:
    return str(args[3] if args[0] in ("EVAL", "EVALSHA") else args[1])
