"""Wakes the leaderboards' followers when the clock alone changes what they see."""

from impatience.daily.model.calendar import ONE_DAY, daily_on, day_at
from impatience.daily.store.leaderboards import topic_of
from impatience.engine import VARIANTS
from impatience.races.model import seed_is_public
from impatience.runtime.runtime import Runtime

_CHECK_SECONDS = 1


def announce_turnovers(runtime: Runtime) -> None:
    """There are two a day for each game: midnight, and the moment when yesterday's seed becomes public."""
    stages: dict[str, object] = {}

    async def check() -> None:
        now = runtime.clock.now()
        yesterday = day_at(now) - ONE_DAY
        for variant in VARIANTS:
            stage = yesterday, seed_is_public(daily_on(yesterday, variant), now)
            if stages.get(variant) != stage:
                stages[variant] = stage
                runtime.topics.wake(topic_of(variant))

    runtime.tasks.repeat(check, _CHECK_SECONDS)
