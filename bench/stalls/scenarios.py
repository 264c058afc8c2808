"""The disturbances. Each comes from an address of its own, and says what came of it."""

import asyncio
import contextlib
import itertools
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from bench.server.dialects import ImpatienceDialect, greet, tell
from bench.server.games import VARIANT, from_the_deal
from bench.server.load import Field
from bench.server.wire import HOST, Link, forwarded_for
from bench.stalls.node import Node

_PING_FRAME = 0x89

Scenario = Callable[[], Awaitable[str]]


class Disturber:
    def __init__(self, node: Node, actions: int) -> None:
        self._node, self._actions = node, actions
        self._addresses = (f"192.0.2.{number}" for number in itertools.count(1))
        self._friends, self._marathon = Field(), Field()

    def scenarios(self) -> list[tuple[str, Scenario]]:
        """In order, since some use the races of others. One with no title only prepares for the next."""
        return [
            ("", lambda: asyncio.sleep(0, "")),
            ("Quiet", lambda: asyncio.sleep(8, "")),
            ("900 QR codes, from one socket", lambda: self._qr_codes(1)),
            ("900 QR codes, from each of three", lambda: self._qr_codes(3)),
            ("100,000 ping frames", self._ping_frames),
            ("5,000 pipelined HTTP requests", self._pipelined_requests),
            ("The OpenAPI document, 200 times", lambda: self._fetch("/api/openapi.json", 200)),
            ("", lambda: self._race(self._friends, min(self._actions, 700))),
            ("A four-deck race of 32 ends", lambda: self._finish(self._friends)),
            ("They each ask for the room 20 times", self._syncs),
            ("They open replay, leaderboard and profile", self._browse),
            ("They all ask for a review", self._reviews),
            (f"32 runs grow to {self._actions:,} actions", lambda: self._race(self._marathon, self._actions)),
            ("That race ends", lambda: self._finish(self._marathon)),
            ("Its record, 10 times at once", lambda: self._fetch(_record_of(self._marathon), 10)),
            ("Its record, 50 times at once", lambda: self._fetch(_record_of(self._marathon), 50)),
            ("Its review, 2,000 times", self._one_review_again),
        ]

    async def _qr_codes(self, sockets: int) -> str:
        address = next(self._addresses)
        links = [(await greet(self._node.port, address=address))[0] for _ in range(sockets)]
        return await _outcomes(_ask(link, "qr", 900, text="x" * 300) for link in links)

    async def _ping_frames(self) -> str:
        link, _ = await greet(self._node.port, address=next(self._addresses))
        for _ in range(100_000):
            link.send(_PING_FRAME, b"")
        await asyncio.sleep(3)
        link.close()
        return ""

    async def _pipelined_requests(self) -> str:
        answers = await self._http("/api/variants", next(self._addresses), pipelined=5000)
        return f"{answers.count(b'HTTP/1.1 200')} answered"

    async def _fetch(self, path: str, times: int) -> str:
        address = next(self._addresses)
        return await _outcomes(self._status(path, address) for _ in range(times))

    async def _race(self, field: Field, actions: int) -> str:
        await field.seat(ImpatienceDialect(32, next(self._addresses)), self._node.port, [from_the_deal()])
        costs = []
        for _ in range(10):
            before = self._node.processor_seconds()
            sent = (await field.play(actions // 10)).sent
            costs.append(1e6 * (self._node.processor_seconds() - before) / sent)
        return f"{costs[0]:.0f} µs an action in the first tenth, {costs[-1]:.0f} in the last"

    async def _finish(self, field: Field) -> str:
        for racer in field.racers:
            tell(racer.seat.link, "finish", race=racer.seat.race)
        await asyncio.gather(*(_hear(racer.seat.link, b'"phase":"finished"') for racer in field.racers))
        return ""

    async def _syncs(self) -> str:
        return await _outcomes(_ask(racer.seat.link, "sync", 20) for racer in self._friends.racers)

    async def _browse(self) -> str:
        address, pages = next(self._addresses), (_record_of(self._friends), f"/api/daily/{VARIANT}")

        async def browse() -> list[str]:
            with contextlib.closing((await greet(self._node.port, address=address))[0]) as link:
                statuses = [status for page in pages for status in await self._status(page, address)]
                return statuses + await _ask(link, "profile")

        return await _outcomes(browse() for _ in self._friends.racers)

    async def _reviews(self) -> str:
        seats = [racer.seat for racer in self._friends.racers]
        return await _outcomes(_ask(seat.link, "review", race=seat.race) for seat in seats)

    async def _one_review_again(self) -> str:
        seat = self._marathon.racers[0].seat

        async def ask_again_and_again() -> list[str]:
            return [kind for _ in range(2000) for kind in await _ask(seat.link, "review", race=seat.race)]

        return await _outcomes([ask_again_and_again()])

    async def _status(self, path: str, address: str) -> list[str]:
        return [(await self._http(path, address)).split(maxsplit=2)[1].decode()]

    async def _http(self, path: str, address: str, pipelined: int = 1) -> bytes:
        """The start of what comes back. The rest is read and dropped."""
        reader, writer = await asyncio.open_connection(HOST, self._node.port)
        request = f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\n{forwarded_for(address)}"
        writer.write((f"{request}\r\n" * (pipelined - 1) + f"{request}Connection: close\r\n\r\n").encode())
        kept = b""
        with contextlib.closing(writer), contextlib.suppress(ConnectionResetError):
            while data := await reader.read(2**20):
                kept += data[: 2**16 - len(kept)]
        return kept


def _record_of(field: Field) -> str:
    return f"/api/races/{field.racers[0].seat.race}"


async def _ask(link: Link, kind: str, times: int = 1, **fields: Any) -> list[str]:
    """Send a request so many times at once. Gives each answer's type, or its code if it is a refusal."""
    for _ in range(times):
        tell(link, kind, id="asked", **fields)
    answers = map(json.loads, await _hear(link, b'"reply_to":"asked"', times))
    return [answer["code" if answer["type"] == "error" else "type"] for answer in answers]


async def _hear(link: Link, mark: bytes, times: int = 1) -> list[bytes]:
    heard: asyncio.Queue[bytes] = asyncio.Queue()
    link.on_message = lambda message: heard.put_nowait(message) if mark in message else None
    return [await heard.get() for _ in range(times)]


async def _outcomes(askings: Iterable[Awaitable[list[str]]]) -> str:
    counts = Counter(itertools.chain.from_iterable(await asyncio.gather(*askings)))
    return ", ".join(f"{outcome}: {count}" for outcome, count in sorted(counts.items()))
