"""Everything that is kept about one player: showing it to them, and deleting it."""

from impatience.app.stores import Store
from impatience.daily.calendar import ONE_DAY, day_at, streak_of
from impatience.engine import VARIANTS
from impatience.leagues import service as leagues
from impatience.players.store import Trail
from impatience.protocol import replies


async def profile(store: Store, player: str) -> replies.Profile:
    today = day_at(store.database.clock.now())
    attempts = [
        each for each in (await store.diaries.attempts(player)).values() if each.date >= today - ONE_DAY
    ]
    diary = await store.diaries.read(player)
    # An attempt counts from its start, or a streak would look broken while one runs past midnight.
    played = sorted({*diary.played, *(attempt.date for attempt in attempts)})
    return replies.Profile(
        today=today,
        attempts=attempts,
        streak=streak_of(played, today),
        played=played,
        won=diary.won,
        best=diary.best,
        recent=diary.recent,
        leagues=await leagues.of_player(store, player),
    )


async def forget(store: Store, player: str) -> None:
    # The identity outlasts the first pass, so that a player whose request was cut short can ask again.
    # The second pass is for whatever was written meanwhile. Nothing is written for a deleted player.
    await _erase(store, player, await store.players.trail(player))
    await _erase(store, player, await store.players.delete(player))


async def _erase(store: Store, player: str, trail: Trail) -> None:
    for variant in VARIANTS:
        await store.boards.erase(variant, trail.days, player)
    for code in trail.leagues:
        await store.leagues.leave(code, player, by=player)
