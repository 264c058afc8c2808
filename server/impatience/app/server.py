"""The listening server: HTTP and sockets on one port, drained at the end."""

import asyncio
import contextlib
import math
import socket
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Any, cast

import uvicorn

from impatience.app.http import http_app
from impatience.app.http_connection import HttpConnection
from impatience.app.node import Node, running_node
from impatience.gateway.addresses import shareable_url
from impatience.gateway.connection import Connection
from impatience.gateway.handshakes import Handshakes
from impatience.runtime.config import Config

BACKLOG = 4096


@contextlib.asynccontextmanager
async def serving(config: Config, redis_url: str, listener: socket.socket) -> AsyncIterator[Node]:
    """Run a node on a bound socket. Leaving the block drains it."""
    async with running_node(config, redis_url, shareable_url(config, listener.getsockname()[1])) as node:
        server = _Server(node)
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield node
        finally:
            # uvicorn stops listening, and asks each connection to close.
            server.should_exit = True
            await asyncio.wait([running], timeout=config.drain_seconds)
            server.cut_off_the_rest()
            await running


class _Server(uvicorn.Server):
    def __init__(self, node: Node) -> None:
        super().__init__(
            uvicorn.Config(
                http_app(node),
                http=cast(Any, partial(HttpConnection, node.gateway)),
                ws=cast(Any, partial(Connection, node.gateway, Handshakes(node.runtime.config))),
                lifespan="off",
                backlog=BACKLOG,
                timeout_keep_alive=math.ceil(node.runtime.config.hello_seconds),
                proxy_headers=False,  # `client_address` decides whom to believe, for sockets too.
                server_header=False,
                log_config=None,
                access_log=False,  # Addresses hold room codes, which are invitations.
            )
        )

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Signals are for whoever runs the node.

    def cut_off_the_rest(self) -> None:
        self.force_exit = True
        for connection in list(self.server_state.connections):
            cast(HttpConnection | Connection, connection).abort()
        for task in self.server_state.tasks:
            task.cancel()
