"""What happens in a room by itself, and when."""

from collections.abc import Iterator

from impatience.rooms.model import events as e
from impatience.rooms.model import rated
from impatience.rooms.model.state import Room

HOST_AWAY_MS = 60_000
GUEST_AWAY_MS = 120_000
_AT_ONCE = 0


def next_deadline(room: Room) -> tuple[int, e.Event] | None:
    """The next event that nobody has to ask for, and its time."""
    return min(_deadlines(room), key=lambda deadline: deadline[0], default=None)


def due_event(room: Room, now: int) -> e.Event | None:
    deadline = next_deadline(room)
    return deadline[1] if deadline and deadline[0] <= now else None


def needs_deal(room: Room) -> bool:
    return room.race.phase == "lobby" and room.seed is None and room.policy.deals_from_pool


def needs_closing(room: Room) -> bool:
    return room.race.phase == "running" and not room.race.playing()


def bots_playing(room: Room) -> list[str]:
    playing = room.race.playing() if room.race.phase == "running" else {}
    return [player for player, run in playing.items() if run.bot]


def _deadlines(room: Room) -> Iterator[tuple[int, e.Event]]:
    race, people = room.race, room.people()
    if rated.starts_alone(room):
        yield _AT_ONCE, e.StartCancelled()
    if room.starting and room.seed is not None:
        yield _AT_ONCE, e.CountdownBegan()
    if race.phase == "countdown" and all(run.bot for run in race.runs.values()):
        yield _AT_ONCE, e.StartCancelled()
    elif race.phase == "countdown" and race.starts_at is not None:
        yield race.starts_at, e.Started()
    if race.phase == "running" and race.playing():
        if race.ends_at is not None and race.paused_at is None:
            yield race.ends_at, e.TimeRanOut()
        if _only_bots_care(room):
            yield _AT_ONCE, e.TimeRanOut(early=True)

    host = people.get(room.host)
    present = [player for player, seat in people.items() if seat.connection]
    if host and not host.connection and present:
        yield host.connection_changed_at + HOST_AWAY_MS, e.Promoted(present[0])
    if race.phase == "lobby":
        for player, seat in people.items():
            if not seat.connection and player != room.host:
                yield seat.connection_changed_at + GUEST_AWAY_MS, e.Unseated(player)


def _only_bots_care(room: Room) -> bool:
    """Whether every person has won or left, so that the bots' play can change nobody's place."""
    return all(run.bot or run.status == "won" or who not in room.seats for who, run in room.race.runs.items())
