"""Connections by the hundred, and bytes that are no request."""

import asyncio
import contextlib
import json

from bench.server.wire import TEXT
from bench.stalls.client import FEW, MOST, Client
from bench.stalls.scenarios.scenario import Scenarios
from bench.stalls.sockets import Browser, Socket

SCENARIOS = Scenarios()
_PING_FRAME = 0x89


@SCENARIOS.add("hello", "64 sockets that come and go")
async def churn(client: Client) -> None:
    async def come_and_go(token: str | None) -> None:
        with contextlib.closing(await client.connect()) as socket:
            await socket.ask("hello", protocol=1, token=token)

    await client.repeat(come_and_go, [None, client.world.veteran.token] * 32)


@SCENARIOS.add("/healthz", f"{MOST} connections that come and go")
async def http_churn(client: Client) -> None:
    async def come_and_go(browser: Browser) -> None:
        with contextlib.closing(browser):
            await client.get("/healthz", browser)

    await client.repeat(come_and_go, [client.browser() for _ in range(MOST)])


@SCENARIOS.add("/api/variants", "5,000 pipelined")
async def pipelining(client: Client) -> None:
    async def send_many(browser: Browser) -> None:
        client.answers.served["/api/variants"] += await browser.pipeline("/api/variants", 5000)

    await client.repeat(send_many, [client.browser() for _ in range(FEW)])


@SCENARIOS.add("ping", f"from {MOST} sockets, among ping frames")
async def pings(client: Client) -> None:
    async def ping(socket: Socket) -> None:
        for _ in range(1000 if socket in sockets[:FEW] else 4):
            socket.link.send(_PING_FRAME, b"")
        await socket.ask("ping")

    sockets = await client.sockets(count=MOST)
    await client.repeat(ping, sockets)


@SCENARIOS.add("ping", "among the largest wrong messages")
async def nonsense(client: Client) -> None:
    wrong = [
        b"[" * 16_000,
        json.dumps({"type": "move", "race": "", "seq": 1, "moves": [0] * 5000}).encode(),
        json.dumps({"type": "add_passkey", "credential": {"": [[]] * 4000}}).encode(),
        *[b"{}"] * 8,
    ]

    async def babble(socket: Socket) -> None:
        for message in wrong:
            socket.link.send(TEXT, message)
        await socket.ask("ping")

    await client.repeat(babble, await asyncio.gather(*(client.socket() for _ in range(FEW))))
