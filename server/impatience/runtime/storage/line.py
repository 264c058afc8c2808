"""One connection to one Redis server, which answers by callback.

Rooms' events are written this way. A call through redis-py costs as much as ten moves do, in its pool, its
streams and its tasks, so it would pay only for large batches, and those take time to gather.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

import hiredis
from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    DefaultParser,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import InvalidResponse

IDLE_SECONDS = 60
"""A line that is unused for this long closes, before a firewall can forget it without a word."""

Command = tuple[str | bytes | int, ...]
OnAnswers = Callable[[list[Any] | Exception], None]
"""Takes an answer or an error for each command, or the one reason why the line has closed."""


class _Call(NamedTuple):
    size: int
    on_answers: OnAnswers
    began: float


class Line(asyncio.Protocol):
    """It connects by itself, and is never used again once it has closed."""

    def __init__(self, settings: AbstractConnection, timeout: float) -> None:
        """`settings` is an unconnected connection of redis-py's, which has read the URL."""
        self.is_closed = False
        self._timeout, self._loop = timeout, asyncio.get_running_loop()
        self._reader = hiredis.Reader(InvalidResponse, DefaultParser.parse_error, encoding="utf-8")
        self._transport: asyncio.Transport | None = None
        self._unsent: list[bytes] | None = []
        """Held back until the login has succeeded, and None from then on."""
        self._calls: deque[_Call] = deque()
        self._answers: list[Any] = []
        self._used_at = time.monotonic()
        self._watchdog = self._loop.call_later(timeout, self._check_time)
        self._login = _login(settings)
        self._calls.append(_Call(len(self._login), self._on_logged_in, self._used_at))
        self._connecting = self._loop.create_task(self._connect(settings))

    def send(self, commands: Sequence[Command], on_answers: OnAnswers) -> None:
        packed, self._used_at = _packed(commands), time.monotonic()
        self._calls.append(_Call(len(commands), on_answers, self._used_at))
        if self._unsent is not None:
            self._unsent.append(packed)
        elif self._transport and not self._transport.is_closing():
            self._transport.write(packed)

    def close(self, why: Exception) -> None:
        """Whatever has no answer yet may or may not have been carried out."""
        self.is_closed = True
        self._watchdog.cancel()
        self._connecting.cancel()
        if self._transport:
            self._transport.abort()
        while self._calls:
            self._calls.popleft().on_answers(why)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self.is_closed:
            self._transport.abort()
        else:
            self._transport.write(_packed(self._login))

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while self._calls and (answer := self._reader.gets()) is not False:
            self._answers.append(answer)
            if len(self._answers) == self._calls[0].size:
                answers, self._answers = self._answers, []
                self._calls.popleft().on_answers(answers)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close(exc or RedisConnectionError("Connection closed by server."))

    async def _connect(self, settings: AbstractConnection) -> None:
        try:
            if isinstance(settings, UnixDomainSocketConnection):
                await self._loop.create_unix_connection(lambda: self, settings.path)
            else:
                assert isinstance(settings, Connection)
                tls = settings.ssl_context.get() if isinstance(settings, SSLConnection) else None
                await self._loop.create_connection(lambda: self, settings.host, settings.port, ssl=tls)
        except OSError as error:
            self.close(error)

    def _on_logged_in(self, answers: list[Any] | Exception) -> None:
        if isinstance(answers, Exception):
            return
        if refusal := next((answer for answer in answers if isinstance(answer, Exception)), None):
            self.close(refusal)
        elif self._transport and self._unsent is not None:
            self._transport.write(b"".join(self._unsent))
            self._unsent = None

    def _check_time(self) -> None:
        """One timer serves every call, since a timer for each would cost as much as the call."""
        now = time.monotonic()
        left = self._calls[0].began + self._timeout - now if self._calls else self._timeout
        if left <= 0 or now - self._used_at > max(IDLE_SECONDS, self._timeout):
            self.close(TimeoutError())
        else:
            self._watchdog = self._loop.call_later(left, self._check_time)


def _login(settings: AbstractConnection) -> list[Command]:
    commands: list[Command] = []
    if settings.username:
        commands.append(("AUTH", settings.username, settings.password or ""))
    elif settings.password:
        commands.append(("AUTH", settings.password))
    return [*commands, ("SELECT", settings.db) if int(settings.db) else ("PING",)]


def _packed(commands: Sequence[Command]) -> bytes:
    return b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]  # Its stub says one part.
