"""The protocol, spoken directly. Today's Python client may rely on answers that a release never gave."""

import asyncio
import contextlib
import http.client
import json

from websockets.asyncio.client import connect

from tests.support.races import PATIENCE, eventually
from tests.support.servers import Answer, ServerProcess


class Socket:
    """One connection, which keeps each message until a test takes it."""

    def __init__(self, connection):
        self.connection, self.unread = connection, []
        self.welcome = self.player = self.token = None

    async def hello(self, **fields):
        self.welcome = await self.ask("hello", "welcome", protocol=1, **fields)
        self.player, self.token = self.welcome["player"], self.welcome["token"]
        return self

    async def send(self, kind, **fields):
        await self.connection.send(json.dumps({"type": kind, **fields}))

    async def ask(self, kind, answer, **fields):
        """Send a request, and take its answer. An earlier message of the answer's type is dropped."""
        self.unread = [message for message in self.unread if message["type"] != answer]
        await self.send(kind, **fields)
        return await self.take(answer)

    async def take(self, kind, where=lambda message: True, **fields):
        """The oldest message of this type that has these fields. An `error` before it fails the test."""
        wanted = {"type": kind, **fields}.items()
        while True:
            for index, message in enumerate(self.unread):
                if wanted <= message.items() and where(message):
                    return self.unread.pop(index)
                assert message["type"] != "error", f"Waited for {dict(wanted)}, and got {message}"
            try:
                self.unread.append(json.loads(await asyncio.wait_for(self.connection.recv(), PATIENCE)))
            except TimeoutError:
                raise AssertionError(f"Waited for {dict(wanted)}, and got only {self.unread}") from None

    async def play(self, race, actions, after=0):
        """Send these actions back to back, following the one numbered `after`, and return their acks."""
        numbered = list(enumerate(actions, after + 1))
        for seq, action in numbered:
            if action in ("undo", "restart"):
                await self.send(action, race=race, seq=seq)
            else:
                await self.send("move", race=race, seq=seq, moves=action.split())
        return [await self.take("ack", race=race, seq=seq) for seq, _ in numbered]

    async def profile_with(self, races):
        """The player's profile, once it lists at least this many races."""

        async def long_enough():
            profile = await self.ask("profile", "profile")
            return len(profile["recent"]) >= races and profile

        return await eventually(long_enough)

    async def close_code(self):
        await asyncio.wait_for(self.connection.wait_closed(), PATIENCE)
        return self.connection.close_code


class Node:
    """A running server of either version."""

    def __init__(self, process, sockets):
        self.process, self._sockets = process, sockets

    async def socket(self):
        opening = connect(self.process.ws_url, proxy=None, max_queue=None, close_timeout=1)
        return Socket(await self._sockets.enter_async_context(opening))

    async def guest(self, name=None, token=None):
        return await (await self.socket()).hello(name=name, token=token)

    async def request(self, path, headers=None, method="GET"):
        """One HTTP exchange, with no redirect followed and nothing decompressed."""

        def exchange():
            connection = http.client.HTTPConnection("127.0.0.1", self.process.port, timeout=PATIENCE)
            with contextlib.closing(connection):
                connection.request(method, path, headers=headers or {})
                response = connection.getresponse()
                return Answer(response.status, response.headers, response.read())

        return await asyncio.to_thread(exchange)

    async def document(self, path):
        answer = await self.request(path)
        assert answer.status == 200, (path, answer.body)
        return answer.json


@contextlib.asynccontextmanager
async def serving(version, log_file, *args, **settings):
    """That version's `impatience serve`, for as long as the block lasts."""
    process = ServerProcess(log_file, *args, program=version.program, **settings)
    async with contextlib.aclosing(process), contextlib.AsyncExitStack() as sockets:
        yield Node(await process.start(), sockets)
    assert "Traceback" not in log_file.read_text(), log_file.read_text()


async def start_race(host, *guests, **settings):
    """Seat everyone in a new Big Forty room, start it, and return the host's running `room`."""
    room = await host.ask("create", "room", variant="big-forty", countdown=0, **settings)
    for guest in guests:
        await guest.ask("join", "room", code=room["code"])
    await host.send("start")
    return (await phase("running", room["race"], host, *guests))[0]


async def phase(name, race, *sockets):
    """The `room` with which each of these hears that the race has reached this phase."""
    return [await socket.take("room", race=race, phase=name) for socket in sockets]


def columns(rows, *fields):
    return [tuple(row[field] for field in fields) for row in rows]
