"""The process that plays the scenarios, one at a time, as it is told."""

import asyncio
import contextlib
import os
import socket
from dataclasses import dataclass
from multiprocessing.connection import Connection

import uvloop

from bench.server.errors import BenchError
from bench.stalls.client import Client, Setting
from bench.stalls.scenarios import SCENARIOS
from bench.stalls.scenarios.scenario import Scenario
from bench.stalls.sockets import Answers, LimitedError

_PATIENCE_SECONDS = 45


@dataclass(frozen=True, slots=True)
class Order:
    scenario: int
    seconds: float


def disturb(setting: Setting, webhook: socket.socket, pipe: Connection) -> None:
    """For each `Order` it sends None when the scenario has set itself up, and then `Answers` or an error."""
    os.nice(19)  # A real one would have a machine of its own.

    async def take_post(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer):
            setting.posts.append(await reader.readuntil(b"}"))
            writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")

    async def obey() -> None:
        async with await asyncio.start_server(take_post, sock=webhook):
            while order := await asyncio.to_thread(pipe.recv):
                client = Client(setting, order.seconds, lambda: pipe.send(None))
                pipe.send(await _play(SCENARIOS[order.scenario], client))

    with contextlib.suppress(EOFError):
        uvloop.run(obey())


async def _play(scenario: Scenario, client: Client) -> Answers | BenchError:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            with contextlib.closing(client):
                await scenario.play(client)
            with contextlib.closing(client):
                await client.wait_for_the_server()
        scenario.check(client.answers)
    except TimeoutError:
        return BenchError(f"it took over {_PATIENCE_SECONDS} s.")
    except LimitedError:
        return BenchError("it met a limit while it set itself up.")
    except BenchError as error:
        return error
    return client.answers
