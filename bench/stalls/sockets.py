"""Asking over a socket and over HTTP, at little cost to the asker, and keeping count of the answers."""

import asyncio
import contextlib
import itertools
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

import httptools

from bench.server.errors import BenchError
from bench.server.wire import HOST, TEXT, Link, forwarded_for

_REPLY_TO = re.compile(rb'"reply_to":(\d+)}$')


class LimitedError(Exception):
    """The server has refused, because the client has reached one of its limits."""


@dataclass
class Answers:
    """By the type of request, or the route."""

    served: Counter[str] = field(default_factory=Counter)
    limited: int = 0
    largest: int = 0

    def note(self, name: str, size: int = 0) -> None:
        self.served[name] += 1
        self.largest = max(self.largest, size)


class Socket:
    def __init__(self, link: Link, answers: Answers) -> None:
        self.link, self._answers = link, answers
        self.player = ""
        self.pushed = 0
        """How many updates its follows have had."""
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[bytes]] = {}
        self._race_begins: asyncio.Future[str] | None = None
        link.on_message, link.on_lost = self._on_message, self._on_lost

    @classmethod
    async def open(cls, port: int, address: str = "", answers: Answers | None = None) -> Self:
        link = await Link.open(port, "/ws", address, f"Origin: http://{HOST}:{port}\r\n")
        return cls(link, answers or Answers())

    async def ask(self, kind: str, *, or_refused: str = "", **fields: Any) -> bytes:
        """Raises unless it is served, or refused with the code `or_refused`."""
        number = next(self._ids)
        answered = self._waiting[number] = asyncio.get_running_loop().create_future()
        self.link.send(TEXT, json.dumps({"type": kind, "id": number, **fields}).encode())
        answer = await answered
        if b'"type":"error"' not in answer[:2000]:
            self._answers.note(kind, len(answer))
        elif (refusal := json.loads(answer))["code"] == "rate_limited":
            raise LimitedError
        elif refusal["code"] != or_refused:
            raise BenchError(f"`{kind}` was refused: {refusal['message']} ({refusal['code']})")
        return answer

    async def read(self, kind: str, **fields: Any) -> Any:
        return json.loads(await self.ask(kind, **fields))

    async def glance(self, kind: str, **fields: Any) -> None:
        """Follow a document, and stop at once."""
        await self.ask("cancel", request=int(_reply_to(await self.ask(kind, **fields)) or 0))

    async def room_when(self, phase: str) -> Any:
        while (room := await self.read("sync"))["phase"] != phase:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return room

    async def next_race(self) -> str:
        """Its id, once it has begun."""
        self._race_begins = asyncio.get_running_loop().create_future()
        return await self._race_begins

    def close(self) -> None:
        self.link.close()

    def _on_message(self, message: bytes) -> None:
        if (number := _reply_to(message)) is None:
            self.pushed += b'"follows":' in message[:60] + message[-60:]
            if (
                self._race_begins
                and message.startswith(b'{"type":"room"')
                and b'"phase":"running"' in message
            ):
                self._race_begins.set_result(json.loads(message)["race"])
                self._race_begins = None
        elif (answered := self._waiting.pop(number, None)) and not answered.done():
            answered.set_result(message)

    def _on_lost(self) -> None:
        for answered in self._waiting.values():
            if not answered.done():
                answered.set_exception(BenchError("the server closed a socket that awaited an answer."))


def _reply_to(message: bytes) -> int | None:
    return int(found[1]) if (found := _REPLY_TO.search(message[-32:])) else None


@dataclass
class Response:
    status: int = 0
    size: int = 0
    start: bytes = b""
    """Of the body. The rest is read and dropped."""
    is_whole: bool = False

    def on_body(self, body: bytes) -> None:
        self.size += len(body)
        self.start += body[: 2**16 - len(self.start)]

    def on_message_complete(self) -> None:
        self.is_whole = True


class Browser:
    """One HTTP connection, which is kept open."""

    def __init__(self, port: int, address: str) -> None:
        self._port, self._address = port, address
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, target: str, headers: str = "", method: str = "GET") -> Response:
        reader, writer = await self._connect()
        writer.write(self._request(method, target, headers))
        parser = httptools.HttpResponseParser(response := Response())  # type: ignore[arg-type]
        while not response.is_whole:
            if not (data := await reader.read(2**20)):
                raise BenchError(f"the server hung up on {target[:80]}.")
            parser.feed_data(data)
        response.status = parser.get_status_code()
        return response

    async def pipeline(self, target: str, times: int) -> int:
        """Send so many requests at once. Gives how many were served before the server hung up."""
        reader, writer = await self._connect()
        writer.write(self._request("GET", target, "") * times)
        received = b""
        with contextlib.closing(self), contextlib.suppress(ConnectionError):
            while data := await reader.read(2**20):
                received += data
        return received.count(b"HTTP/1.1 200")

    def close(self) -> None:
        if self._streams:
            self._streams[1].transport.abort()
        self._streams = None

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        self._streams = self._streams or await asyncio.open_connection(HOST, self._port)
        return self._streams

    def _request(self, method: str, target: str, headers: str) -> bytes:
        ours = f"Host: {HOST}:{self._port}\r\n{forwarded_for(self._address)}"
        return f"{method} {target} HTTP/1.1\r\n{ours}{headers}\r\n".encode()
