"""The event loop that suits each platform."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

_Accepted = TypeVar("_Accepted")

_RETRY_SECONDS = 0.01


async def keep_accepting(
    accept: Callable[[socket.socket], Awaitable[_Accepted]], listener: socket.socket
) -> _Accepted:
    """The next connection that is still there by the time that it is accepted."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_RETRY_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """asyncio closes a listener for good when one accept fails, as it does if that client has reset.

        The selector loop has no such fault, but on Windows it fails at 512 sockets.
        """

        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(keep_accepting(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:

    def new_loop() -> asyncio.AbstractEventLoop:
        try:
            import uvloop
        except ImportError:
            return asyncio.new_event_loop()
        return uvloop.new_event_loop()
