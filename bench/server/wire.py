"""Just enough of a WebSocket client. A full one would cost more per message than the servers under test."""

import asyncio
import base64
import os
from collections.abc import Callable
from typing import Self, cast

from websockets.speedups import apply_mask

from bench.server.errors import BenchError

HOST = "127.0.0.1"
TEXT, BINARY, _CLOSE, _PING, _PONG = 0x81, 0x82, 0x88, 0x89, 0x8A
"""A frame's first byte, when the frame is a whole message."""

# Not zero, which would let some servers skip unmasking.
_MASK = b"\x5a\xc3\x17\x9e"


def forwarded_for(address: str) -> str:
    return f"X-Forwarded-For: {address}\r\n" if address else ""


class Link(asyncio.Protocol):
    """Messages queue up for `receive` until `on_message` is replaced."""

    def __init__(self) -> None:
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.on_message: Callable[[bytes], None] = self._inbox.put_nowait
        self.on_lost: Callable[[], None] = lambda: self._inbox.put_nowait(None)
        self._unread = b""
        self._upgraded = False

    @classmethod
    async def open(cls, port: int, path: str, address: str = "", headers: str = "") -> Self:
        """With `address`, it comes as if through a proxy."""
        _, link = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        link._transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            f"Sec-WebSocket-Version: 13\r\n{forwarded_for(address)}{headers}\r\n".encode()
        )
        status = await link.receive()
        if b" 101 " not in status:
            link.close()
            raise BenchError(f"the server refused a connection: {status.decode(errors='replace')}")
        return link

    async def receive(self) -> bytes:
        message = await self._inbox.get()
        if message is None:
            raise BenchError("the server closed a connection.")
        return message

    def send(self, kind: int, payload: bytes) -> None:
        if self._transport.is_closing():
            return  # `on_lost` tells of it.
        size = len(payload)
        length = b"%c" % (0x80 | size) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(b"%c%b%b%b" % (kind, length, _MASK, apply_mask(payload, _MASK)))

    def close(self) -> None:
        self.on_lost = lambda: None
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.on_lost()

    def data_received(self, data: bytes) -> None:
        if self._unread:
            data = self._unread + data
        if not self._upgraded:
            head, blank_line, rest = data.partition(b"\r\n\r\n")
            if not blank_line:
                self._unread = data
                return
            self._upgraded, data = True, rest
            self._inbox.put_nowait(head.partition(b"\r\n")[0])
        self._unread = data[self._read_frames(data) :]

    def _read_frames(self, data: bytes) -> int:
        """Hand on every whole frame, and tell how many bytes they took."""
        at, available = 0, len(data)
        while at + 2 <= available:
            kind, size, start = data[at], data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > available:
                break
            at = start + size
            if kind < _CLOSE:
                self.on_message(data[start:at])
            elif kind == _PING:
                self.send(_PONG, data[start:at])
            elif kind == _CLOSE:
                self._transport.abort()
        return at
