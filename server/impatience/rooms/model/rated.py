"""What a rated room rules out, beyond its settings: whatever would let someone choose their own result."""

from impatience.protocol.refusals import Refusal, require
from impatience.rooms.model.state import Room


def is_rated(room: Room) -> bool:
    """Whether its race counts. A node from before ratings may have let a bot in, or repeated the deal."""
    options, runs = room.options, room.race.runs.values()
    is_among_people = len(runs) >= 2 and not any(run.bot for run in runs)
    return options.rated and not options.why_not_rated() and is_among_people


def starts_alone(room: Room) -> bool:
    """Whether all but one have left since the start was asked for."""
    is_under_way = room.race.phase == "countdown" or room.starting
    return room.options.rated and is_under_way and len(room.seats) < 2 and room.host is not None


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


def check_calling_time(room: Room, caller: str) -> None:
    """Otherwise a host could take a small lead, finish, and leave the others a minute to match it."""
    if room.options.rated:
        run = room.race.runs.get(caller)
        is_anyone_at_it = any(room.seats[player].connection for player in room.race.playing())
        require((run and run.status == "won") or not is_anyone_at_it, Refusal.RATED_TIME_IS_FOR_WINNERS)
