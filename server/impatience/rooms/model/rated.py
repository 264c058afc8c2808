"""What a rated room rules out, beyond its settings: whatever would let someone choose their own result."""

from collections.abc import Iterable, Mapping

from impatience.protocol.refusals import Refusal, require
from impatience.races.pace import too_fast
from impatience.rooms.model.state import Race, Room

_GONE_MS = 60_000
"""Longer than a reload or a restart of the server takes."""


def is_rated(room: Room) -> bool:
    """Whether its race counts. A node from before ratings may have let a bot in, or repeated the deal."""
    options, runs = room.options, room.race.runs.values()
    is_among_people = (len(runs) >= 2 or bool(room.race.rated_as)) and not any(run.bot for run in runs)
    return options.rated and not options.why_not_rated() and is_among_people


def rated_places(races: Iterable[Race], places: Mapping[str, int], fastest_action_ms: int) -> dict[str, int]:
    """The order that moves ratings. Nothing that a loser does can take them out of it."""
    runs = {
        player: run
        for race in races
        for player, run in race.runs.items()
        if run.seq and player in places and (not run.program or player in race.turned_program)
    }
    first, last = min((places[player] for player in runs), default=0), max(places.values(), default=0) + 1
    hasty = {player for player, run in runs.items() if too_fast(run, fastest_action_ms)}
    return {
        player: last if player in hasty else places[player]
        for player in runs
        if player not in hasty or places[player] > first
    }


def starts_alone(room: Room) -> bool:
    """Whether all but one have left since the start was asked for."""
    is_under_way = room.race.phase == "countdown" or room.starting
    return room.options.rated and is_under_way and len(room.race.runs or room.seats) < 2 and bool(room.host)


def check_seats(room: Room) -> None:
    """For a room that is about to become rated."""
    require(not room.solo, Refusal.RATED_NEEDS_RIVALS)
    require(len(room.people()) == len(room.seats), Refusal.RATED_HAS_NO_BOTS)


def check_bot(room: Room) -> None:
    require(not room.options.rated, Refusal.RATED_HAS_NO_BOTS)


def check_start(room: Room) -> None:
    if room.options.rated and room.race.phase == "lobby":
        require(len(room.seats) >= 2, Refusal.RATED_NEEDS_RIVALS)


def check_same_deal(room: Room) -> None:
    require(not room.options.rated, Refusal.RATED_NEEDS_SECRET_DEAL)


def check_removal(room: Room, target: str) -> None:
    """Whether a removed racer were placed last or left out, a host who was losing would gain by it."""
    race = room.race
    if room.options.rated and race.phase == "running":
        require(target not in race.runs, Refusal.RATED_RACER_STAYS)


def check_calling_time(room: Room, caller: str, now: int) -> None:
    """Otherwise a host could take a small lead, finish, and leave the others a minute to match it."""
    if room.options.rated:
        run, others = room.race.runs.get(caller), [room.seats[player] for player in room.race.playing()]
        are_gone = all(
            not seat.connection and now - seat.connection_changed_at >= _GONE_MS for seat in others
        )
        require((run and run.status == "won") or are_gone, Refusal.RATED_TIME_IS_FOR_WINNERS)
