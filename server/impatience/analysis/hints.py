"""Hints during solo play. The search sees only what the player does."""

from impatience.engine import Sight
from impatience.gateway.session import Session
from impatience.protocol import replies
from impatience.protocol.refusals import Refusal, require
from impatience.rooms.model.state import Room
from impatience.runtime.search_worker import SearchWorker
from impatience.runtime.turns import Turns
from impatience.solver.hint import hint


class Hints:
    def __init__(self, worker: SearchWorker, most_waiting: int) -> None:
        self._worker, self._turns = worker, Turns(most_waiting, Refusal.HINTS_BUSY)

    async def for_player(self, room: Room, session: Session, race: str) -> replies.Hint:
        room.policy.require("hint")
        running = room.race.id == race and room.race.phase == "running"
        require(running and session.player in room.race.playing(), Refusal.NO_GAME_IN_PLAY)
        require(room.race.paused_at is None, Refusal.GAME_IS_PAUSED)
        run = room.race.runs[session.player]
        seq, sight = run.seq, Sight.of(run.game)
        async with self._turns.take(session.address):
            move = await self._worker.run(hint, sight)
        return replies.Hint(race=race, seq=seq, move=move.text if move else None)
