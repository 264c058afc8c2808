"""The listening server: lets connections in, and drains them at the end."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator
from weakref import WeakKeyDictionary

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from impatience.app.http import Http
from impatience.app.node import Node, running_node
from impatience.app.responses import refuse
from impatience.gateway.addresses import client_address, is_allowed_origin, shareable_url
from impatience.gateway.connection import Connection
from impatience.gateway.limits import Limits
from impatience.gateway.session import Site
from impatience.gateway.sockets import Sockets
from impatience.protocol.frames import CloseCode
from impatience.protocol.refusals import RefusedError, require
from impatience.runtime.config import Config

BACKLOG = 4096


class _Door:
    def __init__(self, site: Site) -> None:
        self._config, self._limits = site.node.context.config, site.limits
        self._http, self._sockets = Http(site), Sockets(site)
        self._addresses: WeakKeyDictionary[ServerConnection, str] = WeakKeyDictionary()

    async def on_request(self, connection: ServerConnection, request: Request) -> Response | None:
        peer = connection.remote_address
        address = client_address(peer[0] if peer else "", request.headers, self._config)
        if request.path.partition("?")[0] != "/ws":
            return await self._http.answer(request, address)
        try:
            require(is_allowed_origin(request.headers, self._config), "Pages from that site may not connect.")
            self._limits.connect(address)
        except RefusedError as refusal:
            return refuse(request, refusal)
        connection.connection_lost_waiter.add_done_callback(lambda _: self._limits.disconnect(address))
        self._addresses[connection] = address
        return None

    async def on_socket(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Connection)
        await self._sockets.serve(connection, self._addresses.pop(connection))


@contextlib.asynccontextmanager
async def serving(config: Config, redis_url: str, listener: socket.socket) -> AsyncIterator[Node]:
    """Run a node on a bound socket. Leaving the block drains it."""
    async with running_node(config, redis_url) as node:
        site = Site(node, Limits(config), shareable_url(config, listener.getsockname()[1]))
        node.context.tasks.repeat(site.limits.forget_idle, 10)
        door = _Door(site)
        server = await serve(
            door.on_socket,
            sock=listener,
            backlog=BACKLOG,
            create_connection=Connection,
            process_request=door.on_request,
            # Compression triples the memory of a connection, and would stop frames being shared.
            compression=None,
            max_size=config.max_frame_bytes,
            open_timeout=config.hello_seconds,
            close_timeout=config.drain_seconds,
            server_header=None,
        )
        try:
            yield node
        finally:
            await _drain(server, config.drain_seconds)


async def _drain(server: Server, seconds: float) -> None:
    server.close(code=CloseCode.RESTARTING, reason="The server is restarting.")
    try:
        async with asyncio.timeout(seconds):
            await server.wait_closed()
    except TimeoutError:
        # A peer that has stopped reading never answers a close.
        for connection in server.all_connections:
            connection.transport.abort()
        for task in server.handler_tasks:
            task.cancel()
