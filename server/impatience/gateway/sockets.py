"""Reads each connection's messages, and answers them in order."""

import asyncio

from websockets.exceptions import ConnectionClosed

from impatience.daily import handlers as _daily  # noqa: F401
from impatience.gateway.connection import Connection
from impatience.gateway.limits import BYTES_PER_TOKEN, Bucket
from impatience.gateway.outbox import SocketOutbox
from impatience.gateway.session import HANDLERS, Session, Site
from impatience.gateway.shortcut import Shortcut
from impatience.players import handlers as _players  # noqa: F401
from impatience.protocol import replies
from impatience.protocol import requests
from impatience.protocol.frames import CloseCode
from impatience.protocol.parsing import parse_request, subject_of
from impatience.protocol.refusals import RefusedError
from impatience.rooms.handlers import entering, lobby  # noqa: F401

_ANSWERED_BY_SNAPSHOT = requests.Join | requests.Sync | requests.Rematch
_PAUSE_AFTER_REFUSAL = 0.001
"""A refusal costs a sender nothing, so this keeps a flood of them from taking the whole loop."""


class Sockets:
    def __init__(self, site: Site) -> None:
        self._site, self._context = site, site.node.context
        self.open: dict[Connection, Session] = {}
        self._context.health.listeners.append(self._tell_availability)

    async def serve(self, socket: Connection, address: str) -> None:
        context = self._context
        session = self.open[socket] = Session(self._site, SocketOutbox(socket, context), address)
        context.metrics.connections.inc()
        timer = socket.loop.call_later(context.config.hello_seconds, _close_if_silent, session)
        try:
            await self._answer_messages(socket, session)
        except ConnectionClosed:
            pass
        finally:
            socket.shortcut = None
            timer.cancel()
            session.end()
            del self.open[socket]
            context.metrics.connections.dec()

    async def _answer_messages(self, socket: Connection, session: Session) -> None:
        allowance = self._site.limits.messages()
        shortcut = Shortcut(session, allowance)
        socket.shortcut = shortcut.offer
        while True:
            text = await socket.recv()
            await shortcut.finished()
            # Once we have begun to close, what is not answered will be sent again.
            if not socket.protocol.close_sent or socket.protocol.close_rcvd_then_sent:
                await self._answer(session, allowance, text)
            socket.unanswered -= 1

    async def _answer(self, session: Session, allowance: Bucket | None, text: str | bytes) -> None:
        try:
            if allowance and not allowance.take():
                raise RefusedError("rate_limited", "You are sending too fast. Wait a moment.")
            request = parse_request(text, self._context.config.max_nesting)
            if not session.greeted and type(request) is not requests.Hello:
                raise RefusedError("bad_message", 'Send "hello" first.')
            await HANDLERS[type(request)](session, request)
            if allowance and isinstance(request, _ANSWERED_BY_SNAPSHOT) and (place := session.place):
                allowance.charge(place[0].audience.snapshot_bytes // BYTES_PER_TOKEN)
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
