"""What players may ask of a room.

Each command returns the event to store, or None if there is nothing left to do, or raises `RefusedError`.
All are safe to repeat, which is how a write with an unknown outcome is settled.
"""

from dataclasses import dataclass, replace
from typing import Any

from impatience.protocol.refusals import RefusedError, require
from impatience.protocol.text import distinct_name
from impatience.races.run import Run
from impatience.rooms.model import events as e
from impatience.rooms.model.state import MAX_SEATS, Room
from impatience.solver.levels import Level

LAST_CALL_MS = 60_000


@dataclass(frozen=True, slots=True)
class RunLimits:
    actions: int
    moves: int


def act(
    room: Room, player: str, race_id: str, seq: int, action: str, now: int, limits: RunLimits
) -> e.Acted | None:
    race = room.race
    run = _run(room, player, race_id)
    taken = len(run.actions)
    if seq <= taken:
        if run.actions[seq - 1] != action:
            raise RefusedError("out_of_order", f"Action {seq} is already stored, and was a different one.")
        return None
    if run.status != "playing":
        raise RefusedError("not_allowed", "Your run has ended.")
    if race.ends_at is not None and now >= race.ends_at:
        raise RefusedError("not_allowed", "Time is up.")
    if seq > taken + 1:
        raise RefusedError("out_of_order", f"Expected action {taken + 1}, not {seq}.")
    if seq > limits.actions:
        raise RefusedError("rate_limited", f"A run may have at most {limits.actions} actions.")
    if run.moves_made + action.count(" ") >= limits.moves:
        raise RefusedError("rate_limited", f"A run may have at most {limits.moves} moves.")
    return e.Acted(player, seq, action, run.check(action))


def join(room: Room, player: str, name: str, *, next_race: bool) -> e.Event | None:
    if player in room.seats:
        return rename(room, player, name)
    require(not room.solo, "This is someone's solo game.", "solo")
    require(player not in room.removed, "The host removed you from this room.", "removed")
    require(not room.options.locked, "The host has locked this room's seats.", "locked")
    _require_free_seat(room)
    require(next_race or room.race.phase in ("lobby", "finished"), "This race has already begun.", "started")
    return e.Seated(player, distinct_name(room, player, name))


def rename(room: Room, player: str, name: str) -> e.Event | None:
    if player not in room.seats:
        return None
    name = distinct_name(room, player, name)
    return None if room.seats[player].name == name else e.Renamed(player, name)


def leave(room: Room, player: str) -> e.Event | None:
    if room.solo:
        # The seat stays, so that its owner can come back to the result.
        return e.Resigned(player) if player in room.race.playing() else None
    return e.Unseated(player) if player in room.seats else None


def ready(room: Room, player: str, is_ready: bool) -> e.Event | None:
    _require_seat(room, player)
    if is_ready and room.race.phase != "finished" and player in room.race.runs:
        return None
    require(room.race.phase == "lobby", "The room is not in its lobby.")
    return None if room.seats[player].ready == is_ready else e.Readied(player, is_ready)


def start(room: Room, player: str) -> e.Event | None:
    _require_host(room, player, "start the race")
    require(room.race.phase != "finished", "This race is over. Ask for a rematch first.")
    return e.StartAsked() if room.race.phase == "lobby" and not room.race.start_asked else None


def configure(room: Room, player: str, changes: dict[str, Any]) -> e.Event | None:
    _require_host(room, player, "change the settings")
    require(not room.daily, "The daily challenge is the same for everyone.")
    require(not (room.solo and changes.get("listed")), "A solo game cannot be listed.")
    if room.race.phase == "lobby":
        options = room.options.changed(changes)
    else:
        options = replace(room.options, **changes)
        fixed = replace(room.options, locked=options.locked, listed=options.listed)
        require(options == fixed, "The race's settings can only change in the lobby.")
    return None if options == room.options else e.Configured(options)


def add_bot(room: Room, player: str, bot: str, level: Level) -> e.Event | None:
    _require_host(room, player, "add a bot")
    if bot in room.seats:
        return None
    require(not room.solo, "A solo game seats nobody else.")
    require(room.race.phase == "lobby", "Bots can only join in the lobby.")
    _require_free_seat(room)
    return e.Seated(bot, distinct_name(room, bot, f"{level.title()} bot"), level)


def remove(room: Room, player: str, target: str) -> e.Event | None:
    _require_host(room, player, "remove a player")
    require(target != player, "To go yourself, leave the room.")
    seat = room.seats.get(target)
    return None if seat is None else e.Unseated(target, removed=not seat.bot)


def promote(room: Room, player: str, target: str) -> e.Event | None:
    if room.host == target:
        return None
    _require_host(room, player, "pass on the host's role")
    require(target in room.people(), "Only a person seated here can be the host.")
    return e.Promoted(target)


def finish(room: Room, player: str, race_id: str) -> e.Event | None:
    return e.Resigned(player) if _run(room, player, race_id).status == "playing" else None


def call_time(room: Room, player: str, race_id: str) -> e.Event | None:
    _require_host(room, player, "call time")
    race = room.race
    require(race_id == race.id and race.phase in ("running", "finished"), "That race is not running.")
    playing = race.playing()
    require(player not in playing, "You can call time once your own run has ended.")
    if all(run.bot for run in playing.values()):
        return e.TimeRanOut() if playing else None
    return None if race.time_called else e.TimeCalled(LAST_CALL_MS)


def rematch(
    room: Room, player: str, race_id: str, next_id: str, secret_seed: str | None, *, same: bool
) -> e.Event | None:
    _require_seat(room, player)
    require(not room.daily, "There is one attempt at each daily deal.")
    if same:
        _require_host(room, player, "choose the same deal again")
    if race_id != room.race.id:
        require(room.race.round > 1, "That race is not this room's.")
        return _same_deal_after_all(room, race_id) if same else None
    require(room.race.phase == "finished", "The race is not over yet.")
    return e.Reopened(next_id, seed=room.seed) if same else e.Reopened(next_id, secret_seed=secret_seed)


def say(room: Room, line_id: str, player: str, name: str, text: str, *, watching: bool) -> e.Event | None:
    seat = room.seats.get(player)
    require(player not in room.removed, "The host removed you from this room.")
    if any(said.id == line_id for _, said in room.chat):
        return None
    spectator = watching or (room.race.phase == "running" and player not in room.race.runs)
    return e.Said(line_id, player, seat.name if seat else distinct_name(room, player, name), text, spectator)


def _same_deal_after_all(room: Room, race_id: str) -> e.Event | None:
    """Someone else opened the rematch first, but the deal is still the host's choice."""
    before = room.race.previous
    if before is None or before.race != race_id or room.race.phase != "lobby":
        return None
    options = room.options.changed({"variant": before.variant, "seed": before.seed})
    return None if options == room.options else e.Configured(options)


def _run(room: Room, player: str, race_id: str) -> Run:
    race = room.race
    if race_id != race.id:
        raise RefusedError("not_allowed", "That is not this room's current race.")
    if race.phase not in ("running", "finished"):
        raise RefusedError("not_allowed", "The race has not started yet.")
    if player not in race.runs:
        raise RefusedError("not_allowed", "You are not in this race.")
    return race.runs[player]


def _require_seat(room: Room, player: str) -> None:
    require(player in room.seats, "You have no seat in this room.")


def _require_host(room: Room, player: str, to_do: str) -> None:
    require(room.host == player and player in room.seats, f"Only the host can {to_do}.")


def _require_free_seat(room: Room) -> None:
    if len(room.seats) >= MAX_SEATS:
        raise RefusedError("room_full", f"This room is full: it seats {MAX_SEATS}.")
