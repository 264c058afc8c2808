"""Clients at several addresses, as a server behind a proxy sees them."""

import contextlib
import json

from websockets.asyncio.client import connect

BEHIND_A_PROXY = {"trusted_proxies": "127.0.0.1"}


def at(number):
    """The headers of a request from an address of its own."""
    return {"X-Forwarded-For": f"192.0.2.{number}"}


@contextlib.asynccontextmanager
async def socket_at(server, number):
    """A bare socket that has said hello."""
    async with connect(server.ws_url, additional_headers=at(number), max_queue=None) as socket:
        await ask(socket, "hello", protocol=1)
        yield socket


async def send(socket, kind, **fields):
    await socket.send(json.dumps({"type": kind, **fields}))


async def receive(socket):
    return json.loads(await socket.recv())


async def ask(socket, kind, **fields):
    await send(socket, kind, **fields)
    return await receive(socket)
