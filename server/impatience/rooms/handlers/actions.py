"""An action on a board, from its request to its `ack`. Every move, undo and restart comes this way.

These are nearly all of the requests, so they are answered by callbacks: a task for each would cost more than
checking the move does.
"""

import time

from impatience.engine import Card
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.protocol import frames, requests
from impatience.protocol.parsing import parse_action
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.races.model import cards_drawn, run_of
from impatience.rooms import render
from impatience.rooms.context import RoomContext
from impatience.rooms.member import Member
from impatience.rooms.model import commands, visibility
from impatience.rooms.model.events import Event
from impatience.rooms.model.state import Room
from impatience.rooms.replica import Replica, Write
from impatience.rooms.store.cursor import Entry
from impatience.rooms.visits import Visits
from impatience.runtime.errors import StoreError

_TIMED_EVERY = 16
"""Timing every action for the metrics would add a tenth to its cost."""

ActionRequest = requests.Play | requests.TakeBack


class ActionHandlers:
    def __init__(self, context: RoomContext, visits: Visits) -> None:
        self._context, self._visits = context, visits
        self._max_moves = context.runtime.config.max_action_moves

    @handles(requests.Play, requests.TakeBack)
    def act(self, session: Session, request: ActionRequest) -> None:
        action = parse_action(request.moves, self._max_moves) if request.type == "move" else request.type
        room, member = self._visits.in_room(session, seated=True)
        _ActionWrite(self._context, room.replica, member, request, action).attempt()


class _ActionWrite(Write):
    def __init__(
        self, context: RoomContext, replica: Replica, member: Member, request: ActionRequest, action: str
    ) -> None:
        self._context = context
        self.replica = replica
        self._member = member
        self._session = member.session
        self._request = request
        self._action = action
        self._timed_from = time.monotonic() if request.seq % _TIMED_EVERY == 1 else None

    def decide(self, room: Room) -> Event | None:
        context, request = self._context, self._request
        now = context.runtime.clock.now()
        return commands.act(
            room, self._session.player, request.race, request.seq, self._action, now, context.run_limits
        )

    def settle(self, outcome: Entry | Exception | None) -> None:
        """None means that the action was stored before, and has been sent again."""
        race, seq, session = self.replica.state.race, self._request.seq, self._session
        if race.id != self._request.race and race.previous and race.previous.race == self._request.race:
            # Someone opened the rematch while this action was unanswered.
            session.finish_after(self._acknowledge_from_record())
        elif isinstance(outcome, Exception):
            session.fail(outcome)
        elif (
            (run := race.runs.get(session.player))
            and seq <= len(run.actions)
            and run.actions[seq - 1] == self._action
        ):
            self._acknowledge(run.card_turned(seq))
            session.finish()
        else:
            session.fail(StoreError("the action was stored, and Redis lost it before we read it back"))

    async def _acknowledge_from_record(self) -> None:
        seq = self._request.seq
        try:
            record = await self._context.archive.public_record(self._request.race)
            actions = [action for _, action in run_of(record, self._session.player).timeline[:seq]]
        except RefusedError:
            actions = []
        if actions[seq - 1 :] != [self._action]:
            raise RefusedError(Refusal.NOT_CURRENT_RACE)
        self._acknowledge(record.stock[cards_drawn(actions) - 1] if self._action == "draw" else None)

    def _acknowledge(self, card: Card | None) -> None:
        request = self._request
        answer = frames.ack(request.race, request.seq, card, request.id)
        if request.type != "move":
            answer = self._board_frame() + answer
        self._session.socket.send(answer)
        if self._timed_from is not None:
            self._context.runtime.metrics.ack_seconds.observe(time.monotonic() - self._timed_from)

    def _board_frame(self) -> bytes:
        """After an undo or a restart, the client is given its board rather than left to work it out."""
        room, player = self.replica.state, self._session.player
        board = visibility.board_for(room, self._member.viewer, player)
        if board is None or room.race.id != self._request.race:
            return b""
        return frames.frame(render.board_update(room, player, board))
