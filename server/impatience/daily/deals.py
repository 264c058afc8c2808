"""Choosing each day's deal. It comes from the pool, so it is random, proved winnable and used only once."""

from datetime import date

from impatience.daily.calendar import ONE_DAY, day_at, grade_on
from impatience.engine import VARIANTS
from impatience.rooms.model.state import Room
from impatience.runtime.context import Context

PREPARE_SECONDS = 5


async def day_seed(context: Context, variant: str, day: date) -> str | None:
    """The day's secret seed, the same on every node. None while one is still being found."""
    boards, pool, grade = context.store.boards, context.pool, grade_on(day)
    if chosen := await boards.seed(variant, day):
        return chosen
    candidate = await pool.take(variant, grade)
    if candidate is None:
        return None
    # If this fails the candidate may be the day's all the same, so it must never go back to the pool.
    chosen = await boards.choose_seed(variant, day, candidate)
    if chosen != candidate:
        await pool.put_back(variant, grade, candidate)
    return chosen


async def attempt_seed(context: Context, room: Room) -> str | None:
    assert room.daily is not None
    return await day_seed(context, room.options.variant, date.fromisoformat(room.daily.date))


async def prepare_days(context: Context) -> None:
    """Choose today's deals and tomorrow's, so that nobody waits at midnight."""
    today = day_at(context.clock.now())
    for day in (today, today + ONE_DAY):
        for variant in VARIANTS:
            await day_seed(context, variant, day)
