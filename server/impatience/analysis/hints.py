"""Hints during solo play. The search sees only what the player does."""

from impatience.protocol import replies
from impatience.protocol.refusals import Refusal, require
from impatience.rooms.model.state import Room
from impatience.runtime.search_worker import SearchWorker
from impatience.solver.hint import hint
from impatience.solver.sight import Sight


class Hints:
    def __init__(self, worker: SearchWorker, most_waiting: int) -> None:
        self._worker, self._most_waiting, self._waiting = worker, most_waiting, 0

    async def for_player(self, room: Room, player: str, race: str) -> replies.Hint:
        room.policy.require("hint")
        running = room.race.id == race and room.race.phase == "running"
        require(running and player in room.race.playing(), Refusal.NO_GAME_IN_PLAY)
        require(self._waiting < self._most_waiting, Refusal.HINTS_BUSY)
        run = room.race.runs[player]
        seq = run.seq
        self._waiting += 1
        try:
            move = await self._worker.run(hint, Sight.of(run.game))
        finally:
            self._waiting -= 1
        return replies.Hint(race=race, seq=seq, move=move.text if move else None)
