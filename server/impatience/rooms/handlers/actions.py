"""An action on a board, from its request to its `ack`. Every move, undo and restart comes this way.

These are nearly all of the requests, so they are answered by callbacks: a task for each would cost more than
checking the move does.
"""

import time

from impatience.engine import Card, Game, parse_move
from impatience.engine.results import standing_actions
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.protocol import frames, requests
from impatience.protocol.parsing import parse_action
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.rooms import render
from impatience.rooms.context import RoomContext
from impatience.rooms.model import commands, visibility
from impatience.rooms.model.events import Event
from impatience.rooms.model.state import Room
from impatience.rooms.replica import Write
from impatience.rooms.store.cursor import Entry
from impatience.rooms.visits import Visit, Visits
from impatience.runtime.errors import StoreError
from impatience.runtime.steps import map_in_steps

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
        _ActionWrite(self._context, self._visits.in_room(session, seated=True), request, action).attempt()


class _ActionWrite(Write):
    def __init__(self, context: RoomContext, visit: Visit, request: ActionRequest, action: str) -> None:
        room, member = visit
        self.replica, self._context, self._member = room.replica, context, member
        # Not the request itself, which is cheaper to free now than after a wait for Redis.
        self._race, self._seq, self._reply_to = request.race, request.seq, request.id
        self._action, self._arrived_at = action, context.runtime.clock.now()
        self._timed_from = time.monotonic() if self._seq % _TIMED_EVERY == 1 else None
        member.awaits_ack = True

    def decide(self, room: Room) -> Event | None:
        player, limits = self._member.player, self._context.run_limits
        return commands.act(room, player, self._race, self._seq, self._action, self._arrived_at, limits)

    def settle(self, outcome: Entry | Exception | None) -> None:
        self._member.awaits_ack = False
        try:
            self._answer(outcome)
        except Exception as error:
            self._member.session.fail(error)

    def _answer(self, outcome: Entry | Exception | None) -> None:
        """None means that the action was stored before, and has been sent again."""
        race, member, seq = self.replica.state.race, self._member, self._seq
        if race.id != self._race and race.previous and race.previous.race == self._race:
            # Someone opened the rematch while this action was unanswered.
            member.session.finish_after(self._acknowledge_from_record())
        elif isinstance(outcome, Exception):
            raise outcome
        elif (
            (run := race.runs.get(member.player))
            and seq <= len(run.actions)
            and run.actions[seq - 1] == self._action
        ):
            self._acknowledge(run.cards_shown(seq))
            member.session.finish()
        else:
            raise StoreError("the action was stored, and Redis lost it before we read it back")

    async def _acknowledge_from_record(self) -> None:
        try:
            record = await self._context.records.open(self._race, self._member.session.address)
            # A practice game's timeline starts from the deal, so `seq` does not count along it.
            require(not record.summary.practice, Refusal.NOT_CURRENT_RACE)
            actions = [action for _, action in record.run(self._member.player).timeline[: self._seq]]
        except RefusedError:
            actions = []
        if actions[self._seq - 1 :] != [self._action]:
            raise RefusedError(Refusal.NOT_CURRENT_RACE)
        if self._action in ("undo", "restart"):
            self._acknowledge(())
            return
        game = Game.from_seed(record.summary.variant, record.summary.seed)

        def play(action: str) -> tuple[Card, ...]:
            return game.push_action(list(map(parse_move, action.split())))

        shown = await map_in_steps(play, standing_actions(actions))
        self._acknowledge(shown[-1])

    def _acknowledge(self, shown: tuple[Card, ...]) -> None:
        answer = frames.ack(self._race, self._seq, shown, self._reply_to)
        if self._action in ("undo", "restart"):
            answer = self._board_frame() + answer
        self._member.session.socket.send(answer)
        if self._timed_from is not None:
            self._context.runtime.metrics.ack_seconds.observe(time.monotonic() - self._timed_from)

    def _board_frame(self) -> bytes:
        """After an undo or a restart, the client is given its board rather than left to work it out."""
        room, member = self.replica.state, self._member
        board = visibility.board_for(room, member.viewer, member.player)
        if board is None or room.race.id != self._race:
            return b""
        return render.board_frame(room, member.player, board)
