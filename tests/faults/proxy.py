"""A loopback proxy in front of a test's own Redis, which can spoil one write or one subscription."""

import asyncio
import contextlib
from dataclasses import dataclass, field

from impatience.rooms.store.committer import APPEND

_APPEND = APPEND.sha.encode()


@dataclass(eq=False)
class Trap:
    """Catches the next append that holds `words`."""

    kind: str
    words: bytes
    sprung: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def release(self):
        """Let a held write go on, and wait until Redis has run it."""
        self.released.set()
        await self.answered.wait()


@dataclass(eq=False)
class _Link:
    node: asyncio.StreamWriter
    redis: asyncio.StreamWriter
    subscribed: bool = False
    muted: bool = False
    trap: Trap | None = None


class RedisProxy:
    def __init__(self, redis):
        self._socket = redis.url.removeprefix("unix://")
        self._links, self._tasks, self._traps = set(), set(), []
        self._server = None
        self._deaf, self._flowing = False, asyncio.Event()
        self._flowing.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def drop_reply(self, words=""):
        """Redis runs the write, and the connection breaks in place of the reply."""
        return self._set("drop", words)

    def swallow_reply(self, words=""):
        """Redis runs the write, and the connection goes silent."""
        return self._set("swallow", words)

    def hold_write(self, words=""):
        """The connection breaks, and the write reaches Redis only when it is released."""
        return self._set("hold", words)

    def delay_write(self, words=""):
        """The write reaches Redis only when it is released, and is then answered."""
        return self._set("delay", words)

    def mute_subscriptions(self):
        """Today's subscriptions go silent for good, without closing."""
        for link in self._links:
            link.muted |= link.subscribed

    @contextlib.contextmanager
    def deaf(self):
        """No subscription, old or new, hears anything while this lasts."""
        self._deaf = True
        try:
            yield
        finally:
            self._deaf = False

    @contextlib.contextmanager
    def holding_everything(self):
        """Gives a function. From its call to the end of the block, nothing passes in either direction."""
        try:
            yield self._flowing.clear
        finally:
            self._flowing.set()

    def redirect(self, redis):
        """New connections lead to another Redis, as after a change of DNS. Open ones stay as they are."""
        self._socket = redis.url.removeprefix("unix://")

    def _set(self, kind, words):
        self._traps.append(Trap(kind, words.encode()))
        return self._traps[-1]

    async def _serve(self, from_node, to_node):
        task = asyncio.current_task()
        self._tasks.add(task)
        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.ExitStack() as stack:
            stack.callback(self._tasks.discard, task)
            stack.callback(to_node.close)
            from_redis, to_redis = await asyncio.open_unix_connection(self._socket)
            stack.callback(to_redis.close)
            link = _Link(to_node, to_redis)
            self._links.add(link)
            stack.callback(self._links.discard, link)
            await asyncio.gather(self._pass_requests(from_node, link), self._pass_replies(from_redis, link))

    async def _pass_requests(self, from_node, link):
        while (data := await self._read(from_node)) and not link.redis.is_closing():
            link.subscribed |= b"SUBSCRIBE" in data
            trap = next((trap for trap in self._traps if _APPEND in data and trap.words in data), None)
            if trap:
                self._traps.remove(trap)
                link.trap = trap
                if trap.kind == "hold":
                    link.node.close()
                if trap.kind in ("hold", "delay"):
                    trap.sprung.set()
                    await trap.released.wait()
            if link.redis.is_closing():
                break
            link.redis.write(data)
        if link.trap:
            await link.trap.answered.wait()
        link.redis.close()

    async def _pass_replies(self, from_redis, link):
        while data := await self._read(from_redis):
            trap, link.trap = link.trap, None
            if trap and trap.kind in ("drop", "swallow") and data.startswith(b"-"):
                self._traps.append(trap)  # The write did not run, so this would prove nothing.
            elif trap:
                trap.sprung.set()
                trap.answered.set()
                link.muted = trap.kind != "delay"
                if trap.kind == "drop":
                    link.node.close()
            if not (link.muted or (self._deaf and link.subscribed) or link.node.is_closing()):
                link.node.write(data)
        if trap := link.trap:
            link.trap = None
            if trap.sprung.is_set():
                trap.answered.set()
            else:
                self._traps.append(trap)
        link.node.close()
        link.redis.close()

    async def _read(self, stream):
        try:
            data = await stream.read(1 << 20)
        except OSError:
            return b""
        await self._flowing.wait()
        return data
