"""What is written down when a race's last run ends."""

import asyncio
from datetime import date

from impatience.daily.scores import Result
from impatience.protocol.diary import Played, RaceKind
from impatience.protocol.documents import RunRecord
from impatience.races.pace import too_fast
from impatience.rooms import render
from impatience.rooms.model.state import Room
from impatience.runtime.context import Context


async def record_results(context: Context, room: Room) -> str | None:
    """Runs before the race is closed. A crash or a second node repeats it, so every write is idempotent.

    Returns the reason, if this is a daily attempt that was left off the leaderboards.
    """
    record = render.record(room)
    people = {run.player: _played(context, room, run) for run in record.players if not run.bot}
    for run in record.players:
        if not run.bot:
            run.name = ""  # Looked up when the record is read.
    await context.store.races.save(record, room.daily)
    await asyncio.gather(*(_credit(context, player, played) for player, played in people.items()))
    return next((played.left_off for played in people.values() if played.daily), None)


async def _credit(context: Context, player: str, played: Played) -> None:
    # The diary comes first, as it is how a deletion finds the entry.
    store, day = context.store, played.daily
    exists = await store.diaries.record(player, played)
    if day is None or played.left_off:
        return
    if exists:
        score = Result(played.home, played.time_ms).score
        await store.boards.enter(played.variant, day, player, played.race, score)
    # A deletion that came between those two writes has missed the entry.
    if not await store.players.exists(player):
        await store.boards.erase(played.variant, [day], player)


def _played(context: Context, room: Room, run: RunRecord) -> Played:
    race, kind = room.race, _kind(room)
    return Played(
        race=race.id,
        variant=room.options.variant,
        kind=kind,
        daily=date.fromisoformat(room.daily.date) if room.daily else None,
        started_at=race.starts_at or 0,
        status=run.status,
        place=run.place,
        racers=len(race.runs),
        home=run.home,
        time_ms=run.time_ms,
        left_off=None
        if kind == "known"
        else too_fast(race.runs[run.player], context.config.fastest_action_ms),
    )


def _kind(room: Room) -> RaceKind:
    if room.daily:
        return "daily"
    if room.deal_state == "known":
        return "known"
    return "race" if len(room.race.runs) > 1 else "solo"
