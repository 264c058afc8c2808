"""One player's conversation with a server."""

import asyncio
import contextlib
import itertools
import json
import random
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any, Literal, Self

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.client import connect as open_socket
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from impatience.client.messages import ClosedError, Message, ServerError
from impatience.client.updates import OwnBoard, updated
from impatience.engine import Bot, Move, Sight
from impatience.engine.bots import moves_in
from impatience.protocol import VERSION
from impatience.protocol.codes import parse_code
from impatience.protocol.links import is_this_machine, socket_url

_UNREAD_KEPT = 10_000
_RETRY_SECONDS = 0.25
_TOO_LATE = ("run_has_ended", "time_is_up", "not_current_race", "not_in_a_room")
"""The refusals of a move that was on its way when the run ended."""
_CHANGES_OF_ROOM = ("create", "join", "watch", "daily", "queue", "leave")


@contextlib.asynccontextmanager
async def connect(
    url: str,
    *,
    name: str | None = None,
    token: str | None = None,
    recovery: str | None = None,
    bot: bool = False,
) -> AsyncIterator["Client"]:
    """Connect to the server at an address such as `http://127.0.0.1:8040`, and say hello.

    A program that plays passes `bot=True`. It is then shown as one, and counts on no leaderboard or rating.
    """
    client = Client(url, name, token, bot)
    try:
        yield await client._open(recovery)
    finally:
        await client.close()


class Client:
    """One player's connection. Get one from `connect`, and use it from one task at a time."""

    def __init__(self, url: str, name: str | None, token: str | None, bot: bool = False) -> None:
        self.url, self.name, self.token, self._is_bot = url, name, token, bot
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
        self._board: OwnBoard | None = None
        # Unlike any id that a caller would give to `send`.
        self._ids = (f"~{number}" for number in itertools.count(1))
        self._answers: dict[str, Message | None] = {}
        self._server_echoes_ids = False
        self._is_leaving = False
        self._put_out: str | None = None
        """Why the server took this client out of its room, if it has not asked for another since."""

    @property
    def board(self) -> Sight:
        """Your own board, as of the latest action that was acknowledged."""
        if self.room.get("paused_at"):
            raise LookupError("The game is paused, and its cards are hidden until you resume it.")
        if self._board is None:
            raise LookupError('You have no board yet. Take a seat, and wait for phase("running").')
        if self._board.seq < self.seq:
            raise LookupError("The board does not follow moves that went by send(). Call sync() first.")
        return self._board.sight()

    async def send(self, type: str, **fields: Any) -> None:  # noqa: A002
        """Send any message, without waiting for an answer."""
        assert self._socket is not None
        if type in _CHANGES_OF_ROOM:
            self._put_out = None
            self._is_leaving |= type == "leave"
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

    async def request(self, type: str, **fields: Any) -> Message:  # noqa: A002
        """Send any message, and return its own answer: `done`, if it has no other."""
        if not self._server_echoes_ids:
            raise NotImplementedError("This server is too old for request(). Use send() and receive().")
        return await self._ask(type, lambda message: False, **fields)

    async def until(self, condition: Callable[[Message], object]) -> Message:
        """Wait until `condition(self.room)` is true, and return the room. Raises if it is taken away."""
        while not (self.room and condition(self.room)):
            if self._put_out:
                raise ServerError.put_out(self._put_out)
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
        """Play these moves as one action. Returns the `ack`, whose `card` is any that they first showed."""
        notation = [str(move) for move in moves]
        ack = await self._act("move", moves=notation)
        if self._board and ack["race"] == self.room["race"]:
            self._board.acknowledge(notation, ack)
        return ack

    async def undo(self) -> Message:
        return await self._act("undo")

    async def restart(self) -> Message:
        return await self._act("restart")

    async def finish(self) -> None:
        await self.send("finish", race=self.room["race"])

    async def play(self, bot: Bot) -> None:
        """Wait for the cards, and play what `bot(board)` answers until the run ends.

        The bot thinks in a thread, so that the connection stays alive.
        """
        race = (await self.until(lambda room: room.get("board")))["race"]
        while self._is_playing(race):
            moves = await asyncio.to_thread(_consult, bot, self.board)
            if not moves and self._is_playing(race):
                await self.finish()
                await self.until(lambda room: not self._is_playing(race))
            for move in moves:
                await self._move_while_playing(race, move)
        if self._put_out:
            raise ServerError.put_out(self._put_out)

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

    async def _open(self, recovery: str | None = None) -> Self:
        url = socket_url(self.url)
        proxy: Literal[True] | None = None if is_this_machine(url) else True
        socket = await open_socket(url, proxy=proxy, compression=None, max_size=None, close_timeout=1)
        self._socket, self._reader = socket, asyncio.create_task(self._read(socket))
        self._unread.clear()
        self._answers.clear()
        self._server_echoes_ids = False
        hello: Message = {"protocol": VERSION, "name": self.name, "token": self.token}
        if recovery is not None:
            hello["recovery"] = recovery
        if self._is_bot:
            hello["bot"] = True
        welcome = await self._ask("hello", lambda message: message["type"] == "welcome", **hello)
        self.player, self.name, self.token = welcome["player"], welcome["name"], welcome["token"]
        return self

    async def _enter(self, kind: str, is_answer: Callable[[Message], object], **fields: Any) -> Message:
        for stale in [message for message in self._unread if message["type"] == "room"]:
            self._unread.remove(stale)
        await self._ask(kind, lambda message: message["type"] == "room" and is_answer(message), **fields)
        return self.room

    async def _act(self, kind: str, **fields: Any) -> Message:
        action = {"race": self.room["race"], "seq": self.seq + 1}
        ack = {"type": "ack", **action}.items()
        return await self._ask(kind, lambda message: ack <= message.items(), **action, **fields)

    def _is_playing(self, race: str) -> bool:
        return self.room.get("race") == race and any(
            racer["player"] == self.player and racer["status"] == "playing" for racer in self.room["players"]
        )

    async def _move_while_playing(self, race: str, move: Move) -> None:
        seq = self.seq
        while self._is_playing(race) and self.seq == seq:
            try:
                await self.move(move)
            except ServerError as error:
                if error.key in _TOO_LATE:
                    await self.until(lambda room: not self._is_playing(race))
                elif error.code == "unavailable" or error.key == "sending_too_fast":
                    await asyncio.sleep(_RETRY_SECONDS)
                else:
                    raise

    async def _ask(self, kind: str, looks_right: Callable[[Message], object], /, **fields: Any) -> Message:
        """Send a request with an id, and take its answer.

        A server of 243c8f3 sends no id back. There the answer is the first message that `looks_right`.
        """
        request = next(self._ids)

        def is_answer(message: Message) -> object:
            return message is self._answers.get(request) if self._server_echoes_ids else looks_right(message)

        self._answers[request] = None
        try:
            await self.send(kind, **fields | {"id": request})
            answer = await self._take(is_answer)
        finally:
            self._answers.pop(request, None)
        if answer["type"] == "error":
            raise ServerError(answer)
        return answer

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
        kind = message["type"]
        if message.get("reply_to") in self._answers:
            # The id is ours, and no business of the caller's.
            self._answers[message.pop("reply_to")], self._server_echoes_ids = message, True
        if kind == "room":
            self._put_out = None
            self._note_room(message)
        elif kind == "left":
            self._put_out = None if self._is_leaving else message["reason"]
            self._is_leaving = False
            self._note_room({})
        elif not self.room or message.get("race") != self.room["race"]:
            return
        elif kind == "ack":
            self.seq = max(self.seq, message["seq"])
        else:
            self.room = updated(self.room, message)
            if kind == "board" and "boards" not in self.room:
                self._board = OwnBoard(self.room["variant"], message["board"])

    def _note_room(self, room: Message) -> None:
        self.room = room
        self._board = OwnBoard(room["variant"], room["board"]) if room.get("board") else None
        if room:
            self.seq = next((racer["seq"] for racer in room["players"] if racer["player"] == self.player), 0)
            if room["phase"] == "finished":
                self._last_finished = {room["code"]: room["race"]}


def _consult(bot: Bot, board: Sight) -> list[Move]:
    return moves_in(bot(board)) if board.status == "playing" else []


def _names(code: str, room: Message) -> bool:
    return bool(parse_code(code) == room["code"])
