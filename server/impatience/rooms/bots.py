"""Plays the bots' moves. A bot keeps nothing but its board, so any node can carry on for it."""

import asyncio
from functools import partial

from impatience.engine import Sight
from impatience.protocol.refusals import RefusedError
from impatience.rooms.context import RoomContext
from impatience.rooms.model import commands, deadlines
from impatience.rooms.model.events import Event
from impatience.rooms.model.state import Room
from impatience.rooms.replica import Replica
from impatience.solver.bots import pause_ms, plan

_LONGEST_SLEEP_SECONDS = 0.25
"""So that a bot which is pausing soon notices that its run has ended."""


class BotDriver:
    def __init__(self, context: RoomContext, replica: Replica) -> None:
        self._context, self._replica = context, replica
        self._playing: dict[str, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._playing)

    def drive(self) -> None:
        """Start the bots that are this node's to play."""
        for bot in self._ours(self._replica.state):
            if bot not in self._playing:
                self._playing[bot] = self._context.runtime.tasks.spawn(self._play(bot))

    def stop(self) -> None:
        for task in self._playing.values():
            task.cancel()

    def _ours(self, room: Room) -> list[str]:
        # Two nodes playing one bot would be safe, since one write wins, but wasteful.
        node = self._context.runtime.node
        driver = next((seat.connection.node for seat in room.seats.values() if seat.connection), node)
        return deadlines.bots_playing(room) if driver == node else []

    async def _play(self, bot: str) -> None:
        try:
            while bot in self._ours(self._replica.state):
                await self._play_a_plan(bot)
        except RefusedError:
            pass  # The race moved on without it. If it is still playing, the reconciler starts it again.
        finally:
            del self._playing[bot]

    async def _play_a_plan(self, bot: str) -> None:
        context, replica, race = self._context, self._replica, self._replica.state.race
        run = race.runs[bot]
        assert run.bot is not None
        first, clock = run.seq + 1, context.runtime.clock
        moves = await context.bot_search.run(plan, Sight.of(run.game), run.bot, f"{race.id}:{bot}:{first}")
        if not moves or first > context.run_limits.actions:
            await replica.command(lambda room: commands.finish(room, bot, race.id))
            return
        for seq, move in enumerate(moves, first):
            last_at = (race.starts_at or 0) + (run.times[-1] if run.times else 0)
            due = last_at + pause_ms(run.bot, move, f"{race.id}:{bot}:{seq}")
            while (wait := due - clock.now()) > 0 and run.status == "playing":  # noqa: ASYNC110
                await asyncio.sleep(min(wait / 1000, _LONGEST_SLEEP_SECONDS))
            if replica.state.race is not race or run.status != "playing" or run.seq != seq - 1:
                return
            await replica.commit(partial(self._act, bot, race.id, seq, move.text))

    def _act(self, bot: str, race: str, seq: int, move: str, room: Room) -> Event | None:
        return commands.act(
            room, bot, race, seq, move, self._context.runtime.clock.now(), self._context.run_limits
        )
