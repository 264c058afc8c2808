"""A page's real WebSocket, with a tap on it that can delay, hold, alter or cut."""

import asyncio
import json

ACTIONS = {"move", "undo", "restart"}


class Link:
    def __init__(self):
        self.sent, self.received = [], []
        self.round_trip = 0.0
        self.alter = lambda message: message
        """Changes a message on its way to the server, or returns None to lose it."""
        self.alter_answer = lambda message: message
        """The same, on the way to the page."""
        self.up, self.down = asyncio.Event(), asyncio.Event()
        """Clear one to hold back the messages that go that way."""
        self._news = asyncio.Event()
        self._pumps = []
        self._sockets = ()
        self._severed = False

    @classmethod
    async def around(cls, page):
        link = cls()
        await page.route_web_socket("**/ws", link._connect)
        page.on("close", lambda _: link._stop())
        return link

    @property
    def actions(self):
        """The page's actions, each once, in order."""
        return list({message["seq"]: message for message in self.sent if message["type"] in ACTIONS}.values())

    def requests(self, kind):
        return [message for message in self.sent if message["type"] == kind]

    async def cancelled(self, kind):
        """Wait until the page has called off its latest request of this type."""
        await self.until(lambda: self.requests(kind))
        request = self.requests(kind)[-1]["id"]
        await self.until(lambda: request in [each["request"] for each in self.requests("cancel")])

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def settled(self):
        """Wait until the server has confirmed the page's latest action."""

        def confirmed():
            latest = next((each for each in reversed(self.sent) if each["type"] in ACTIONS), None)
            acks = (each["seq"] for each in self.received if each["type"] == "ack")
            boards = (each["board"]["seq"] for each in self.received if each.get("board"))
            return latest is None or latest["seq"] in {*acks, *boards}

        await self.until(confirmed)

    def tell(self, message):
        """Give the page a message as if the server had sent it."""
        self._sockets[0].send(json.dumps(message))

    async def cut(self):
        """Drop the connection, and whatever is held back with it."""
        self._stop()
        for socket in self._sockets:
            await socket.close(code=4999)

    async def sever(self):
        """Cut the link, and let no other be made until `mend`."""
        self._severed = True
        await self.cut()

    def mend(self):
        self._severed = False

    def inject(self, text):
        """Hand the page a message as if from the server."""
        self._sockets[0].send(text)

    def _stop(self):
        for pump in self._pumps:
            pump.cancel()

    async def _connect(self, page_end):
        if self._severed:
            await page_end.close(code=4999)
            return
        server_end = page_end.connect_to_server()
        self._stop()
        self.up.set()
        self.down.set()
        self._sockets = (page_end, server_end)
        self._pumps = [
            self._pipe(page_end, server_end, self.sent, self.up, lambda message: self.alter(message)),
            self._pipe(
                server_end, page_end, self.received, self.down, lambda message: self.alter_answer(message)
            ),
        ]

    def _pipe(self, source, sink, log, gate, alter):
        queue, clock = asyncio.Queue(), asyncio.get_running_loop().time

        def take(text):
            log.append(json.loads(text))
            queue.put_nowait((clock() + self.round_trip / 2, alter(json.loads(text))))
            self._news.set()

        async def pump():
            while True:
                due, message = await queue.get()
                await asyncio.sleep(due - clock())
                await gate.wait()
                if message:
                    sink.send(json.dumps(message))

        source.on_message(take)
        return asyncio.create_task(pump())
