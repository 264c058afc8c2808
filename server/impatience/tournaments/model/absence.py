"""What a round does about those who are not playing it, so that they hold nobody up."""

from collections.abc import Iterator, Sequence
from functools import reduce

from impatience.races.run import Run
from impatience.rooms.model.state import Room, Seat

GRACE_MS = 3000
"""The least time that anyone has to arrive."""
LATE_MS = 60_000
AWAY_MS = 30_000
ABANDONED_MS = 10 * 60_000
"""For a round in which nobody waits. It may have no time limit."""


def no_shows(rooms: Sequence[Room], now: int) -> list[str]:
    """Those who have not come, and whose runs end: after a minute, or once the rest wait for them alone."""
    playing = list(_playing(rooms, now))
    absent = {player: ms for player, run, seat, ms in playing if not run.seq and not seat.connection}
    are_waited_for = len(absent) == len(playing) and _has_a_finisher(rooms)
    return [player for player, ms in absent.items() if ms >= (GRACE_MS if are_waited_for else LATE_MS)]


def is_deserted(rooms: Sequence[Room], now: int) -> bool:
    """Whether to call time, since everyone who has not finished has gone, or has never begun."""
    away_ms, late_ms = (AWAY_MS, LATE_MS) if _has_a_finisher(rooms) else (ABANDONED_MS, ABANDONED_MS)
    return all(
        (not seat.connection and now - seat.connection_changed_at >= away_ms)
        or (not run.seq and ms >= late_ms)
        for _, run, seat, ms in _playing(rooms, now)
    )


def seen_by_all(rooms: Sequence[Room]) -> int | None:
    """What everyone who is still playing has seen, as in `Run.seen`. None if nobody is."""
    runs = [run for room in rooms for run in room.race.playing().values()]
    return reduce(runs[0].game.rules.seen_by_both, (run.seen for run in runs)) if runs else None


def _playing(rooms: Sequence[Room], now: int) -> Iterator[tuple[str, Run, Seat, int]]:
    for room in rooms:
        for player, run in room.race.playing().items():
            yield player, run, room.seats[player], room.race.elapsed_ms(now)


def _has_a_finisher(rooms: Sequence[Room]) -> bool:
    """Someone who was there, and is done."""
    return any(
        run.status != "playing" and (run.seq or (player in room.seats and room.seats[player].connection))
        for room in rooms
        for player, run in room.race.runs.items()
    )
