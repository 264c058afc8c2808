"""Setting races up, and waiting for things."""

import asyncio
import contextlib
import inspect

import pytest

from impatience.client import ServerError
from tests.support.cases import win

WIN = win("big-forty")
PATIENCE = 30


async def lobby(servers, count=2, variant="big-forty", **settings):
    """Clients seated in a new room, the host first. With several servers, they are spread over them.

    Unless the settings choose a deal, it is that of `win(variant)`.
    """
    servers = servers if isinstance(servers, list | tuple) else [servers]
    names = ["Ada", "Bo", "Cy", "Di", *(f"Racer {number}" for number in range(5, count + 1))]
    clients = [await servers[index % len(servers)].client(names[index]) for index in range(count)]
    if "seed" not in settings and "grade" not in settings:
        settings["seed"] = win(variant)["seed"]
    room = await clients[0].create(variant, **{"countdown": 0} | settings)
    for client in clients[1:]:
        await client.join(room["code"])
    for client in clients:
        await client.until(lambda room: len(room["players"]) == count)
    return clients


async def race(servers, count=2, variant="big-forty", **settings):
    """Like `lobby`, with the race running."""
    clients = await lobby(servers, count, variant, **settings)
    await clients[0].start()
    for client in clients:
        await client.phase("running")
    return clients


async def play(client, moves):
    """Play each move as an action of its own, and return the acks."""
    return [await client.move(move) for move in moves]


def racer(room, client):
    """A client's line in a room's `players`."""
    return next(line for line in room["players"] if line["player"] == client.player)


@contextlib.contextmanager
def refused(code, match=None):
    with pytest.raises(ServerError, match=match) as caught:
        yield caught
    assert caught.value.code == code


async def refusal(client, kind, **fields):
    """Send a message, and return the `error` that it gets."""
    await client.send(kind, **fields)
    return await client.receive("error")


async def eventually(check, patience=PATIENCE):
    """Wait until `check()`, which may be async, gives something true, and return that."""
    async with asyncio.timeout(patience):
        while True:
            result = check()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.02)
