"""The quick way for a legal move: from the read to the `ack` in two callbacks, with no task.

It has the same command decide, and makes the same guarded write, as `handlers.play.act`. Whatever
is out of the ordinary is left to that handler, which alone refuses, retries and answers repeats.
"""

import asyncio
import re
import time

from impatience.engine import NotationError, parse_move
from impatience.gateway.limits import Bucket
from impatience.gateway.session import Session
from impatience.protocol import frames
from impatience.protocol.refusals import RefusedError
from impatience.protocol.requests import Play
from impatience.rooms.handlers.actions import act
from impatience.rooms.live_room import LiveRoom
from impatience.rooms.model import commands
from impatience.rooms.model.events import Acted
from impatience.rooms.store.committer import Outcome

# One move, as JSON libraries write it when the fields are in the protocol's order.
_USUAL_MOVE = re.compile(
    r'\{"type": ?"move", ?"race": ?"(\w+)", ?"seq": ?([1-9]\d{0,8}), ?"moves": ?\["([\w>]{1,12})"\]\}',
    re.ASCII,
)


class Shortcut:
    __slots__ = ("_allowance", "_session", "_under_way", "_waiter")

    def __init__(self, session: Session, allowance: Bucket | None) -> None:
        self._session, self._allowance = session, allowance
        self._under_way: tuple[LiveRoom, str, Acted, float] | None = None
        self._waiter: asyncio.Future[None] | None = None

    def offer(self, payload: bytes) -> bool:
        """Take the message if it is a legal move that can be stored straight away."""
        place, context = self._session.place, self._session.context
        usual = _USUAL_MOVE.fullmatch(payload.decode("latin-1"))
        if usual is None or place is None or place[1].link is None or self._under_way:
            return False
        (room, member), (race, seq, move) = place, usual.groups()
        state, now = room.replica.state, context.clock.now()
        try:
            event = commands.act(
                state, member.player, race, int(seq), parse_move(move).text, now, context.run_limits
            )
        except (NotationError, RefusedError):
            return False
        if event is None or (self._allowance and not self._allowance.take()):
            return False
        self._under_way = room, race, event, time.monotonic()
        room.replica.append(event, self._on_stored)
        return True

    async def finished(self) -> None:
        """Wait for the move under way, so that messages are answered in order."""
        if self._under_way:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter

    def _on_stored(self, outcome: Outcome, applied: bool) -> None:
        assert self._under_way is not None
        session, (room, race, event, arrived) = self._session, self._under_way
        if applied:
            card = room.replica.state.race.runs[event.player].card_turned(event.seq)
            session.outbox.send(frames.ack(race, event.seq, card))
            session.context.metrics.time_ack(event.seq, arrived)
            self._finish()
        else:
            request = Play(type="move", race=race, seq=event.seq, moves=[event.action])
            session.context.tasks.spawn(self._take_the_long_way(room, request))

    async def _take_the_long_way(self, room: LiveRoom, request: Play) -> None:
        try:
            await room.replica.sync()
            await act(self._session, request)
        except Exception as error:
            self._session.refuse(error, request.type, request.seq)
        finally:
            self._finish()

    def _finish(self) -> None:
        waiter, self._waiter, self._under_way = self._waiter, None, None
        if waiter and not waiter.done():
            waiter.set_result(None)
