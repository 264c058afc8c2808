"""The client that does its worst: one address, and all the connections that it opens."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from bench.server.errors import BenchError
from bench.server.games import VARIANT, from_the_deal
from bench.stalls.sockets import Answers, Browser, LimitedError, Response, Socket
from bench.stalls.world import Person, World
from impatience.rooms.model.state import MAX_SEATS

FEW, MOST = 8, 255
"""Connections. An address can have 256, and one is kept for finding when the server has caught up."""
GZIP = "Accept-Encoding: gzip\r\n"

_Each = TypeVar("_Each")


@dataclass
class Setting:
    """What all the scenarios share."""

    port: int
    world: World
    webhook: str
    posts: list[bytes] = field(default_factory=list)
    """Those that have come to `webhook`."""
    audience: list[Socket] = field(default_factory=list)
    """They fill the client's rooms, and only listen."""
    _addresses: int = 0

    def new_address(self) -> str:
        """Only for X-Forwarded-For. Every connection is on loopback."""
        self._addresses += 1
        return "10.0.{}.{}".format(*divmod(self._addresses, 256))

    async def bystander(self, person: Person | None = None) -> Socket:
        return await _greet(await Socket.open(self.port, self.new_address()), person)


class Client:
    def __init__(self, setting: Setting, seconds: float, on_begin: Callable[[], None]) -> None:
        self.setting, self.world, self.address = setting, setting.world, setting.new_address()
        self.answers = Answers()
        self._seconds, self._on_begin = seconds, on_begin
        self._ends_at = math.inf
        self._opened = contextlib.ExitStack()

    def close(self) -> None:
        self._opened.close()

    async def connect(self) -> Socket:
        socket = await Socket.open(self.setting.port, self.address, self.answers)
        self._opened.callback(socket.close)
        return socket

    async def socket(self, person: Person | None = None) -> Socket:
        """As a new guest, unless it is given someone to be."""
        return await _greet(await self.connect(), person)

    async def sockets(self, person: Person | None = None, count: int = FEW) -> list[Socket]:
        return [await self.socket(person) for _ in range(count)]

    def browser(self, *, direct: bool = False) -> Browser:
        browser = Browser(self.setting.port, "" if direct else self.address)
        self._opened.callback(browser.close)
        return browser

    async def full_room(self, *, spare: int = 0, running: bool = False) -> tuple[Socket, Any]:
        """The client's socket, which is the host's, and the room."""
        host, audience = await self.socket(), self.setting.audience
        room = await host.read("create", variant=VARIANT, seed=from_the_deal().seed, undo="free", countdown=0)
        while len(audience) < MAX_SEATS - 1:
            audience.append(await self.setting.bystander())
        for guest in audience[spare:]:
            await guest.ask("join", code=room["code"])
        if running:
            await host.ask("start")
            await host.room_when("running")
        return host, room

    def begin(self) -> None:
        """The others' acks count from here. Holds count from the start of the scenario."""
        if self._ends_at == math.inf:
            self._ends_at = time.monotonic() + self._seconds
            self.answers.served.clear()
            self._on_begin()

    async def repeat(self, round_: Callable[[_Each], Awaitable[object]], each: Iterable[_Each]) -> None:
        """For each at once, go round as fast as the server answers. It ends in time, after a whole round."""
        one_is_done = asyncio.Event()

        async def go_round(one: _Each) -> None:
            while True:
                try:
                    await round_(one)
                    one_is_done.set()
                except LimitedError:
                    self.answers.limited += 1

        async def wait_for_the_end() -> None:
            await asyncio.sleep(self._ends_at - time.monotonic())
            await one_is_done.wait()

        self.begin()
        tasks = [asyncio.create_task(work) for work in (wait_for_the_end(), *map(go_round, each))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in done:
            task.result()

    async def flood(self, kind: str, person: Person | None = None, **fields: Any) -> None:
        await self.repeat(lambda socket: socket.ask(kind, **fields), await self.sockets(person))

    async def get(
        self,
        route: str,
        browser: Browser,
        query: str = "",
        headers: str = GZIP,
        status: int = 200,
        **parts: object,
    ) -> Response:
        response = await browser.fetch(route.replace(":path", "").format(**parts) + query, headers)
        if response.status == 429:
            raise LimitedError
        if response.status != status:
            raise BenchError(f"{route} gave {response.status}: {response.start[:200]!r}")
        self.answers.note(route, response.size)
        return response

    async def flood_route(self, route: str, query: str = "", count: int = FEW, **options: Any) -> None:
        await self.repeat(
            partial(self.get, route, query=query, **options), [self.browser() for _ in range(count)]
        )

    async def wait_for_the_server(self) -> None:
        """Until it has got through what the client has sent."""
        await self.browser().fetch("/healthz")


async def _greet(socket: Socket, person: Person | None) -> Socket:
    socket.player = (await socket.read("hello", protocol=1, token=person and person.token))["player"]
    return socket
