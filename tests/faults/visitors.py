"""Clients that keep coming back, to any node, and write down all that they are told."""

import asyncio
import contextlib
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from websockets.exceptions import InvalidHandshake

from impatience.client import ClosedError, ServerError, connect
from impatience.protocol.frames import CloseCode
from tests.faults.ledger import face_of, result_of

_TICK = 0.25
RESEND_SECONDS = 0.5


def timestamp():
    """As in a node's log."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Ack(NamedTuple):
    race: str
    player: str
    seq: int
    action: str
    card: str | None


@dataclass
class Journal:
    """What all the clients of one run sent and were told."""

    sent: set = field(default_factory=set)
    """(race, player, seq, action)"""
    acks: Counter = field(default_factory=Counter)
    """How often each `Ack` came."""
    boards: list = field(default_factory=list)
    """(race, player, seq, face)"""
    results: list = field(default_factory=list)
    """(race, result) of each `room` whose race was finished."""
    dismissals: list = field(default_factory=list)
    """(room's code, player, reason) of each `left` that a queuer got."""
    surprises: list = field(default_factory=list)
    """Whatever a client that keeps to the protocol should never meet."""
    connections: int = 0


class Visitor:
    """It never sends `sync`, and leaves a live connection only while the field is in play."""

    def __init__(self, field, rng, name, token=None, code=None):
        self.field, self.journal, self.rng = field, field.journal, rng
        self.name, self.token, self.code = name, token, code
        self.client = None
        self._asked_at = {}
        self._unanswered_since = None
        self._leaving = False

    @property
    def view(self):
        """The room as this client now believes it to be, or None while it is waiting for something."""
        return (self.client and self.client.room) or None

    async def run(self):
        while True:
            try:
                await self._visit(self.rng.choice([node for node in self.field.nodes if node.port]))
            except ClosedError as closed:
                if closed.code == CloseCode.TAKEN_OVER:
                    self.surprise("its seat was taken by a connection that it had closed")
            except ServerError as error:
                if error.code != "unavailable":
                    self.surprise(f"its hello got {error.code}")
            except (OSError, InvalidHandshake):
                pass
            await asyncio.sleep(self.rng.uniform(0, 0.2))

    def surprise(self, what):
        self.journal.surprises.append(f"{self.name}, at {timestamp()}: {what}")

    def leave(self):
        self._leaving = True

    async def send(self, kind, **fields):
        self._unanswered_since = self._unanswered_since or time.monotonic()
        await self.client.send(kind, **fields)

    async def ask(self, kind, **fields):
        """Send a request, unless the same one went a moment ago."""
        request, now = (kind, self.client.room.get("race")), time.monotonic()
        if now - self._asked_at.get(request, 0) > RESEND_SECONDS:
            self._asked_at[request] = now
            await self.send(kind, **fields)

    async def enter(self):
        raise NotImplementedError

    async def step(self):
        """Do whatever the room calls for."""

    def on_connected(self):
        self.journal.connections += 1
        self._asked_at, self._unanswered_since, self._leaving = {}, None, False
        if self.token not in (None, self.client.token):
            self.surprise("its identity is gone")
        self.token = self.client.token

    def on_room(self, room):
        boards = room.get("boards") or ({self.client.player: room["board"]} if room.get("board") else {})
        for player, board in boards.items():
            self._note_board(room["race"], player, board)
        if room["phase"] == "finished":
            self.journal.results.append((room["race"], result_of(room)))

    def on_board(self, message):
        self._note_board(message["race"], message["player"], message["board"])

    def on_left(self, message):
        self.surprise(f"it was sent away: {message['reason']}")

    def on_error(self, error):
        # The race may always have moved on while a request was on its way.
        if error["code"] not in ("unavailable", "not_allowed"):
            self.surprise(f"{error.get('re')} got {error['code']}: {error['message']}")

    def _note_board(self, race, player, board):
        self.journal.boards.append((race, player, board["seq"], face_of(board)))

    async def _visit(self, node):
        patience = self.rng.uniform(1, 5)
        async with contextlib.AsyncExitStack() as stack:
            async with asyncio.timeout(patience):
                self.client = await stack.enter_async_context(
                    connect(node.url, name=self.name, token=self.token)
                )
            stack.callback(setattr, self, "client", None)
            self.on_connected()
            while not self._leaving:
                await (self.step() if self.client.room else self.enter())
                await self._hear_one()
                silence = time.monotonic() - (self._unanswered_since or time.monotonic())
                if self.field.mode == "play" and (silence > patience or self.rng.random() < 0.002):
                    self.leave()

    async def _hear_one(self):
        try:
            async with asyncio.timeout(_TICK):
                message = await self.client.receive()
        except TimeoutError:
            return
        self._unanswered_since = None
        if handler := getattr(self, f"on_{message['type']}", None):
            handler(message)


class Spectator(Visitor):
    async def enter(self):
        await self.ask("watch", code=self.code)
