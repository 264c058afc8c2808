"""What happens in a room by itself, and when."""

from collections.abc import Iterator
from dataclasses import replace

from impatience.rooms.model import events as e
from impatience.rooms.model import rated
from impatience.rooms.model.commands import LAST_CALL_MS
from impatience.rooms.model.policy import Gathering
from impatience.rooms.model.state import Room

HOST_AWAY_MS = 60_000
GUEST_AWAY_MS = 120_000
CONTEST_WAIT_MS = 5000
_AT_ONCE = 0


def next_deadline(room: Room) -> tuple[int, e.Event] | None:
    """The next event that nobody has to ask for, and its time."""
    return min(_deadlines(room), key=lambda deadline: deadline[0], default=None)


def due_event(room: Room, now: int) -> e.Event | None:
    deadline = next_deadline(room)
    return deadline[1] if deadline and deadline[0] <= now else None


def needs_deal(room: Room) -> bool:
    is_open = room.race.phase == "lobby" and not room.called_off
    return is_open and room.seed is None and room.policy.deals_from_pool


def needs_closing(room: Room) -> bool:
    """A race whose deal is in play elsewhere stays open, which keeps its seed and its record secret."""
    return room.race.phase == "running" and not room.race.playing() and room.race.seen_by_all is None


def bots_playing(room: Room) -> list[str]:
    playing = room.race.playing() if room.race.phase == "running" else {}
    return [player for player, run in playing.items() if run.bot]


def _deadlines(room: Room) -> Iterator[tuple[int, e.Event]]:
    race = room.race
    if rated.starts_alone(room):
        yield _AT_ONCE, e.StartCancelled()
    if gathering := room.policy.gathering:  # First, so that a race without its quorum never begins.
        yield from _while_gathering(room, gathering)
    if room.starting and room.seed is not None:
        yield _AT_ONCE, e.CountdownBegan()
    if race.phase == "countdown" and all(run.bot for run in race.runs.values()):
        yield _AT_ONCE, e.StartCancelled() if room.host else e.CalledOff()
    elif race.phase == "countdown" and race.starts_at is not None:
        yield race.starts_at, e.Started()
    if race.phase == "running" and race.playing():
        if race.ends_at is not None and race.paused_at is None:
            yield race.ends_at, e.TimeRanOut()
        if _only_bots_care(room):
            yield _AT_ONCE, e.TimeRanOut(early=True)
    if room.host:
        yield from _with_a_host(room, room.host)
    elif race.countdown_at is None:
        yield from _calling_time(room)
    elif race.phase == "lobby" and not (race.start_asked or room.called_off):
        yield race.countdown_at, e.StartAsked()


def _with_a_host(room: Room, host_id: str) -> Iterator[tuple[int, e.Event]]:
    people = room.people()
    host = people.get(host_id)
    present = [player for player, seat in people.items() if seat.connection]
    if host and not host.connection and present:
        yield host.connection_changed_at + HOST_AWAY_MS, e.Promoted(present[0])
    if room.race.phase == "lobby":
        for player, seat in people.items():
            if not seat.connection and player != host_id:
                yield seat.connection_changed_at + GUEST_AWAY_MS, e.Unseated(player)


def _while_gathering(room: Room, gathering: Gathering) -> Iterator[tuple[int, e.Event]]:
    phase = room.race.phase
    if phase in ("lobby", "countdown") and len(room.seats) < gathering.quorum and not room.called_off:
        yield _AT_ONCE, e.CalledOff()
    if phase == "lobby":
        for player, seat in room.people().items():
            if not seat.connection:
                yield seat.connection_changed_at + gathering.patience_ms, e.Unseated(player)
    if phase == "countdown" and room.race.starts_at:
        for player, seat in room.people().items():
            if not seat.connection:
                yield room.race.starts_at, e.Unseated(player)
    # Contest deals are slow to find, so a rush of matches can use them up.
    if room.starting and room.seed is None and room.options.grade == "contest":
        gathered_at = max(seat.connection_changed_at for seat in room.seats.values())
        yield gathered_at + CONTEST_WAIT_MS, e.Configured(replace(room.options, grade="medium"))


def _calling_time(room: Room) -> Iterator[tuple[int, e.Event]]:
    """As a host would, once those who have finished are waiting only for absentees."""
    race = room.race
    if race.phase == "running" and not race.time_called and 0 < len(race.playing()) < len(race.runs):
        since = [at for player in race.playing() if (at := _deserted_since(room, player)) is not None]
        if len(since) == len(race.playing()):
            yield max(since) + GUEST_AWAY_MS, e.TimeCalled(LAST_CALL_MS)


def _deserted_since(room: Room, player: str) -> int | None:
    """None for a player who is connected, and has begun."""
    seat, race = room.seats[player], room.race
    if seat.connection and race.runs[player].seq:
        return None
    return max(seat.connection_changed_at, race.starts_at or 0)


def _only_bots_care(room: Room) -> bool:
    """Whether every person has won or left, so that the bots' play can change nobody's place."""
    return all(run.bot or run.status == "won" or who not in room.seats for who, run in room.race.runs.items())
