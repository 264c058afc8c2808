"""What is written down when a race's last run ends."""

from impatience.protocol import render
from impatience.race.state import Room
from impatience.service.context import Context


async def record_results(context: Context, room: Room) -> None:
    """Runs before the race is closed. A crash or a second node repeats it, so every write is idempotent."""
    await context.store.races.save(render.record(room), room.daily)
