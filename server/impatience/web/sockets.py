"""Reads each connection's messages, and answers them in order."""

import asyncio

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from impatience.protocol import replies, requests
from impatience.protocol.frames import CloseCode
from impatience.protocol.parsing import parse_request, subject_of
from impatience.race.refusal import RefusedError
from impatience.web import handlers  # noqa: F401  (fills HANDLERS)
from impatience.web.outbox import SocketOutbox
from impatience.web.session import HANDLERS, Session, Site

_PAUSE_AFTER_REFUSAL = 0.001
"""A refusal costs a sender nothing, so this keeps a flood of them from taking the whole loop."""


class Sockets:
    def __init__(self, site: Site) -> None:
        self._site, self._context = site, site.node.context
        self.open: dict[ServerConnection, Session] = {}
        self._context.health.listeners.append(self._tell_availability)

    async def serve(self, socket: ServerConnection, address: str) -> None:
        context = self._context
        session = self.open[socket] = Session(self._site, SocketOutbox(socket, context), address)
        context.metrics.connections.inc()
        timer = socket.loop.call_later(context.config.hello_seconds, _close_if_silent, session)
        try:
            await self._answer_messages(socket, session)
        except ConnectionClosed:
            pass
        finally:
            timer.cancel()
            session.end()
            del self.open[socket]
            context.metrics.connections.dec()

    async def _answer_messages(self, socket: ServerConnection, session: Session) -> None:
        allowance, max_nesting = self._site.limits.messages(), self._context.config.max_nesting
        while True:
            text = await socket.recv()
            if socket.protocol.close_sent and not socket.protocol.close_rcvd_then_sent:
                continue  # We are closing. What is not answered will be sent again.
            try:
                if allowance and not allowance.take():
                    raise RefusedError("rate_limited", "You are sending too fast. Wait a moment.")
                request = parse_request(text, max_nesting)
                if not session.greeted and type(request) is not requests.Hello:
                    raise RefusedError("bad_message", 'Send "hello" first.')
                await HANDLERS[type(request)](session, request)
            except Exception as error:
                session.refuse(error, *subject_of(text))
                await asyncio.sleep(_PAUSE_AFTER_REFUSAL)

    def _tell_availability(self, available: bool) -> None:
        for session in self.open.values():
            if session.greeted:
                session.send(replies.Service(available=available))


def _close_if_silent(session: Session) -> None:
    if not session.greeted:
        session.outbox.close(CloseCode.NO_HELLO, "No hello came in time.")
