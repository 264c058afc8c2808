"""An async client for bots, tests and benchmarks. docs/python.md has an example.

Messages are the plain dicts of docs/protocol.md. `__all__` is the public API.
"""

import asyncio
import contextlib
import json
import random
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any, Literal, Self

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from impatience.engine import Move
from impatience.protocol import VERSION
from impatience.protocol.codes import parse_code
from impatience.protocol.links import is_this_machine, socket_url

__all__ = ["Client", "ClosedError", "Message", "ServerError", "connect"]

Message = dict[str, Any]

_UNREAD_KEPT = 10_000


class ServerError(Exception):
    """The server refused a request."""

    def __init__(self, message: Message) -> None:
        super().__init__(message["message"])
        self.code: str = message["code"]
        self.reason: str | None = message.get("reason")


class ClosedError(ConnectionError):
    """The connection has ended. `Client.reconnect` resumes it."""

    def __init__(self, code: int | None) -> None:
        super().__init__(f"The connection closed with code {code}.")
        self.code = code


@contextlib.asynccontextmanager
async def connect(url: str, *, name: str | None = None, token: str | None = None) -> AsyncIterator["Client"]:
    """Connect to the server at an address such as `http://127.0.0.1:8040`, and say hello."""
    client = Client(url, name, token)
    try:
        yield await client._open()
    finally:
        await client.close()


class Client:
    """One player's connection. Get one from `connect`, and use it from one task at a time."""

    def __init__(self, url: str, name: str | None, token: str | None) -> None:
        self.url, self.name, self.token = url, name, token
        self.player = ""
        self.room: Message = {}
        """The latest `room`, kept up to date by `roster`, `progress`, `ranks` and `board`."""
        self.seq = 0
        """The number of the latest action that the server is known to have."""
        self._last_finished: dict[str, str] = {}
        self._socket: ClientConnection | None = None
        self._reader: asyncio.Task[None] | None = None
        self._unread: deque[Message] = deque(maxlen=_UNREAD_KEPT)
        self._arrived = asyncio.Event()

    async def send(self, type: str, **fields: Any) -> None:  # noqa: A002
        """Send any message, without waiting for an answer."""
        assert self._socket is not None
        try:
            await self._socket.send(json.dumps({"type": type, **fields}))
        except ConnectionClosed:
            raise ClosedError(self._socket.close_code) from None

    async def receive(self, type: str | None = None, **fields: Any) -> Message:  # noqa: A002
        """Take the oldest unread message of this type with these fields, waiting for one if need be.

        An unread `error` that comes before it is raised as a `ServerError`.
        """
        wanted = fields.items() if type is None else {"type": type, **fields}.items()
        return await self._take(lambda message: wanted <= message.items())

    async def until(self, condition: Callable[[Message], object]) -> Message:
        """Wait until `condition(self.room)` is true, and return the room."""
        while not (self.room and condition(self.room)):
            for message in self._unread:
                if message["type"] == "error":
                    self._unread.remove(message)
                    raise ServerError(message)
            await self._wait()
        return self.room

    async def phase(self, phase: str) -> Message:
        """Wait until the room is in this phase."""
        return await self.until(lambda room: room["phase"] == phase)

    async def create(self, variant: str, **settings: Any) -> Message:
        known = self.room.get("code")
        return await self._enter("create", lambda room: room["code"] != known, variant=variant, **settings)

    async def join(self, code: str, **options: Any) -> Message:
        return await self._enter(
            "join", lambda room: _names(code, room) and "boards" not in room, code=code, **options
        )

    async def watch(self, code: str) -> Message:
        return await self._enter("watch", lambda room: _names(code, room) and "boards" in room, code=code)

    async def daily(self, variant: str) -> Message:
        return await self._enter(
            "daily", lambda room: room["daily"] and room["variant"] == variant, variant=variant
        )

    async def rematch(self, *, same: bool = False) -> Message:
        race = self.room["race"]
        if self.room["phase"] == "lobby":  # Someone else has asked first.
            race = self._last_finished.get(self.room["code"], race)
        return await self._enter("rematch", lambda room: room["race"] != race, race=race, same=same)

    async def sync(self) -> Message:
        """A fresh snapshot, with the board as it stands."""
        return await self._enter("sync", lambda room: True)

    async def ready(self) -> None:
        await self.send("ready")

    async def start(self) -> Message:
        """Start the race as its host, and wait for the cards."""
        await self.send("start")
        return await self.until(lambda room: room["board"])

    async def move(self, *moves: Move | str) -> Message:
        """Play these moves as one action. Returns the `ack`, whose `card` is what a draw turned."""
        return await self._act("move", moves=[str(move) for move in moves])

    async def undo(self) -> Message:
        return await self._act("undo")

    async def restart(self) -> Message:
        return await self._act("restart")

    async def finish(self) -> None:
        await self.send("finish", race=self.room["race"])

    async def reconnect(self, url: str | None = None, *, patience: float = 30) -> None:
        """Connect again as the same player, here or at another node, and go back into the room.

        Afterwards `seq` tells whether an action that got no answer was stored.
        """
        self.url, room, pause = url or self.url, self.room, 0.05
        async with asyncio.timeout(patience):
            while True:
                await self.close()
                try:
                    await self._open()
                    if room:
                        await (self.watch if "boards" in room else self.join)(room["code"])
                    return
                except ServerError as error:
                    if error.code != "unavailable":
                        raise
                except (OSError, InvalidHandshake):
                    pass
                await asyncio.sleep(random.uniform(0, pause := min(2 * pause, 2)))

    async def close(self) -> None:
        if self._socket and self._reader:
            await self._socket.close()
            await self._reader

    async def _open(self) -> Self:
        url = socket_url(self.url)
        proxy: Literal[True] | None = None if is_this_machine(url) else True
        socket = await open_socket(url, proxy=proxy, compression=None, max_size=None, close_timeout=1)
        self._socket, self._reader = socket, asyncio.create_task(self._read(socket))
        self._unread.clear()
        await self.send("hello", protocol=VERSION, name=self.name, token=self.token)
        welcome = await self.receive("welcome")
        self.player, self.name, self.token = welcome["player"], welcome["name"], welcome["token"]
        return self

    async def _enter(self, kind: str, is_answer: Callable[[Message], object], **fields: Any) -> Message:
        for stale in [message for message in self._unread if message["type"] == "room"]:
            self._unread.remove(stale)
        await self.send(kind, **fields)
        await self._take(lambda message: message["type"] == "room" and is_answer(message))
        return self.room

    async def _act(self, kind: str, **fields: Any) -> Message:
        action = {"race": self.room["race"], "seq": self.seq + 1}
        await self.send(kind, **action, **fields)
        return await self.receive("ack", **action)

    async def _take(self, is_wanted: Callable[[Message], object]) -> Message:
        while True:
            for index, message in enumerate(self._unread):
                wanted = is_wanted(message)
                if wanted or message["type"] == "error":
                    del self._unread[index]
                    if wanted:
                        return message
                    raise ServerError(message)
            await self._wait()

    async def _wait(self) -> None:
        assert self._socket is not None
        assert self._reader is not None
        if self._reader.done():
            self._reader.result()
            raise ClosedError(self._socket.close_code)
        self._arrived.clear()
        await self._arrived.wait()

    async def _read(self, socket: ClientConnection) -> None:
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in socket:
                    message = json.loads(text)
                    self._note(message)
                    self._unread.append(message)
                    self._arrived.set()
        finally:
            self._arrived.set()

    def _note(self, message: Message) -> None:
        # Each change makes new dicts, so that rooms and messages handed out earlier stay as they were.
        room, kind = self.room, message["type"]
        if kind == "room":
            self.room = message
            if message["phase"] == "finished":
                self._last_finished = {message["code"]: message["race"]}
            self.seq = next(
                (racer["seq"] for racer in message["players"] if racer["player"] == self.player), 0
            )
        elif kind == "left":
            self.room = {}
        elif not room or message.get("race") != room["race"]:
            return
        elif kind == "ack":
            self.seq = max(self.seq, message["seq"])
        elif kind == "roster":
            self.room = room | message | {"type": "room"}
        elif kind == "progress":
            counts = {
                key: message[key] for key in ("seq", "home", "best", "stock", "status") if key in message
            }
            players = [
                racer | counts if racer["player"] == message["player"] else racer for racer in room["players"]
            ]
            self.room = room | {"players": players}
        elif kind == "ranks":
            players = [racer | {"rank": message["ranks"].get(racer["player"])} for racer in room["players"]]
            self.room = room | {"players": players}
        elif kind == "board" and "boards" in room:
            self.room = room | {"boards": room["boards"] | {message["player"]: message["board"]}}
        elif kind == "board":
            self.room = room | {"board": message["board"]}


def _names(code: str, room: Message) -> bool:
    return bool(parse_code(code) == room["code"])
