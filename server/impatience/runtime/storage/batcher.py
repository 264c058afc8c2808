"""Group commit's way to Redis: each server has one write under way at a time, while the next gathers."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from redis.exceptions import AskError, NoScriptError, ReadOnlyError, TryAgainError

from impatience.runtime.errors import StoreError
from impatience.runtime.storage import connect
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.failures import FAILURES
from impatience.runtime.storage.line import Command, Line
from impatience.runtime.storage.script import Script
from impatience.runtime.tasks import Tasks

log = logging.getLogger(__name__)

_NOT_RUN = (AskError, TryAgainError, NoScriptError)


class Batch(NamedTuple):
    """One call of a script. `done` gets its answer once the replicas that are asked for have its writes."""

    script: Script
    keys: list[str]
    args: tuple[str | bytes | int, ...]
    done: Callable[[Any], None]


Take = Callable[[], Batch | None]
"""Gives all that has gathered by the moment when it can be sent."""


class Batcher:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._lines: dict[str, Line] = {}
        self._waiting: dict[str, list[tuple[str, Take]]] = {}
        """For each server that has a write under way or about to be, what goes in the next."""

    def request(self, key: str, take: Take) -> None:
        """Send a batch to the server that holds `key`, as soon as that is free."""
        try:
            server = self._database.server_of(key)
        except FAILURES:
            self._tasks.spawn(self._send_the_long_way(take))
            return
        if server not in self._waiting:
            self._waiting[server] = []
            # Whatever else this turn of the event loop has read goes too.
            asyncio.get_running_loop().call_soon(self._send, server)
        self._waiting[server].append((key, take))

    def publish(self, key: str, channel: str, message: str) -> None:
        """On the line that wrote `key`, so that news goes out in the order in which it was stored."""
        try:
            self._line_to(self._database.server_of(key)).send([("PUBLISH", channel, message)], _ignore)
        except FAILURES:
            return  # Pub/sub is only a hint.

    def close(self) -> None:
        self._waiting.clear()
        for line in self._lines.values():
            line.close(ConnectionAbortedError("this node is stopping"))

    def _send(self, server: str) -> None:
        takes, self._waiting[server] = self._waiting.get(server, ()), []
        batches: list[Batch] = []
        try:
            batches.extend(filter(None, (take() for _, take in takes)))
            if batches:
                self._line_to(server).send(
                    self._commands(batches), partial(self._on_answers, server, batches)
                )
                return
        except Exception as error:
            log.exception("A call to Redis failed unexpectedly")
            self._on_answers(server, batches, error)  # Whoever waits for a write must hear of its failure.
        else:
            self._go_on(server)

    def _commands(self, batches: list[Batch]) -> list[Command]:
        commands: list[Command] = [
            ("EVALSHA", script.sha, len(keys), *keys, *args) for script, keys, args, _ in batches
        ]
        if replication := self._database.replication:
            commands.append(replication.wait)
        return commands

    def _on_answers(self, server: str, batches: list[Batch], answers: list[Any] | Exception) -> None:
        try:
            self._hand_out(server, batches, answers)
        finally:
            self._go_on(server)

    def _hand_out(self, server: str, batches: list[Batch], answers: list[Any] | Exception) -> None:
        database, shortfall = self._database, None
        if isinstance(answers, Exception):
            answers = [answers] * len(batches)
        elif database.replication:
            shortfall = database.replication.shortfall(answers.pop())
        for batch, answer in zip(batches, answers, strict=True):
            if isinstance(answer, _NOT_RUN):
                self._tasks.spawn(self._send_the_long_way(partial(Batch, *batch)))
            elif error := (answer if isinstance(answer, Exception) else shortfall):
                if isinstance(error, ReadOnlyError):
                    # The server was demoted, and its address may lead to another by now.
                    self._lines[server].close(error)
                batch.done(database.failure(error))
            else:
                batch.done(answer)

    def _go_on(self, server: str) -> None:
        for key, take in self._waiting.pop(server, ()):
            self.request(key, take)  # Another server may hold the key by now.

    async def _send_the_long_way(self, take: Take) -> None:
        """Through redis-py, which loads scripts and follows a cluster's slots."""
        if batch := take():
            try:
                answer = await self._database.script(batch.script, batch.keys, *batch.args)
            except StoreError as error:
                answer = error
            batch.done(answer)

    def _line_to(self, server: str) -> Line:
        line = self._lines.get(server)
        if line is None or line.is_closed:
            line = self._lines[server] = Line(connect.settings_of(server), self._database.timeout)
        return line


def _ignore(answers: object) -> None:
    pass
