"""What can be asked of a room.

Each command returns the event to store, or None if there is nothing left to do, or raises `RefusedError`.
All are safe to repeat, which is how a write with an unknown outcome is settled.
"""

from dataclasses import dataclass, replace
from typing import Any

from impatience.players.model import FORMER_PLAYER
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.text import numbered
from impatience.races.model import Practice
from impatience.races.run import Run
from impatience.rooms.model import access, rated
from impatience.rooms.model import events as e
from impatience.rooms.model.policy import HostPower
from impatience.rooms.model.state import MAX_SEATS, Room
from impatience.solver.levels import Level

LAST_CALL_MS = 60_000

_ONLY_THE_HOST: dict[HostPower, Refusal] = {
    "start": Refusal.HOST_STARTS,
    "cancel_start": Refusal.HOST_CANCELS,
    "configure": Refusal.HOST_CONFIGURES,
    "add_bot": Refusal.HOST_ADDS_BOTS,
    "remove": Refusal.HOST_REMOVES,
    "promote": Refusal.HOST_PROMOTES,
    "call_time": Refusal.HOST_CALLS_TIME,
    "repeat_deal": Refusal.HOST_REPEATS_DEAL,
}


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
            raise RefusedError(Refusal.SEQ_TAKEN, seq=seq)
        return None
    if run.status != "playing":
        raise RefusedError(Refusal.RUN_HAS_ENDED)
    if race.paused_at is not None:
        raise RefusedError(Refusal.GAME_IS_PAUSED)
    if race.ends_at is not None and now >= race.ends_at:
        raise RefusedError(Refusal.TIME_IS_UP)
    if seq > taken + 1:
        raise RefusedError(Refusal.SEQ_SKIPPED, expected=taken + 1, seq=seq)
    if seq > limits.actions:
        raise RefusedError(Refusal.TOO_MANY_ACTIONS, most=limits.actions)
    if run.moves_made + action.count(" ") >= limits.moves:
        raise RefusedError(Refusal.TOO_MANY_MOVES, most=limits.moves)
    return e.Acted(player, seq, action, run.check(action))


def join(room: Room, player: str, name: str, *, next_race: bool, program: bool = False) -> e.Event | None:
    if player in room.seats:
        return rename(room, player, name, program=program)
    access.enforce(access.why_not_sit(room, player, next_race=next_race))
    return e.Seated(player, _distinct_name(room, player, name), program=program)


def rename(room: Room, player: str, name: str, *, program: bool = False) -> e.Event | None:
    if player not in room.seats:
        return None
    seat, name = room.seats[player], _distinct_name(room, player, name)
    return e.Renamed(player, name, program) if seat.name != name or (program and not seat.program) else None


def erase(room: Room, player: str) -> e.Event | None:
    names = [holder.name for holder in (room.seats.get(player), room.race.runs.get(player)) if holder]
    names += [result.winners[player] for result in room.results if player in result.winners]
    has_spoken = any(said.player == player for _, said in room.chat)
    return e.Erased(player) if has_spoken or set(names) - {FORMER_PLAYER} else None


def leave(room: Room, player: str, asked_at: int | None = None) -> e.Event | None:
    seat = room.seats.get(player)
    if seat and seat.connection and asked_at is not None and seat.connection_changed_at > asked_at:
        return None  # They have come back since, on another device.
    if room.policy.keeps_seats and not _can_still_drop_out(room):
        return e.Resigned(player) if player in room.race.playing() else None
    return e.Unseated(player) if player in room.seats else None


def drop_out(room: Room, player: str) -> e.Event | None:
    """Like `leave`, but never at the cost of a race that has begun."""
    return e.Unseated(player) if player in room.seats and _can_still_drop_out(room) else None


def drop_out_if_away(room: Room, player: str) -> e.Event | None:
    return None if player in room.seats and room.seats[player].connection else drop_out(room, player)


def ready(room: Room, player: str, is_ready: bool) -> e.Event | None:
    _require_seat(room, player)
    if is_ready and room.race.phase != "finished" and player in room.race.runs:
        return None
    require(room.race.phase == "lobby", Refusal.NOT_IN_LOBBY)
    return None if room.seats[player].ready == is_ready else e.Readied(player, is_ready)


def start(room: Room, player: str) -> e.Event | None:
    _require_host(room, player, "start")
    require(room.race.phase != "finished", Refusal.REMATCH_FIRST)
    rated.check_start(room)
    return e.StartAsked() if room.race.phase == "lobby" and not room.race.start_asked else None


def cancel_start(room: Room, player: str) -> e.Event | None:
    _require_host(room, player, "cancel_start")
    require(room.race.phase in ("lobby", "countdown"), Refusal.RACE_HAS_BEGUN)
    return e.StartCancelled() if room.race.phase == "countdown" or room.starting else None


def configure(room: Room, player: str, changes: dict[str, Any]) -> e.Event | None:
    _require_host(room, player, "configure")
    if changes.get("listed"):
        room.policy.require("list")
    if changes.get("locked"):
        room.policy.require("lock")
    if room.race.phase == "lobby":
        if changes.get("rated"):
            rated.check_seats(room)
        options = room.options.changed(changes)
    else:
        options = replace(room.options, **changes)
        require(options.is_same_race_as(room.options), Refusal.SETTINGS_ARE_FIXED)
    return None if options == room.options else e.Configured(options)


def add_bot(room: Room, player: str, bot: str, level: Level) -> e.Event | None:
    _require_host(room, player, "add_bot")
    if bot in room.seats:
        return None
    require(room.race.phase == "lobby", Refusal.BOTS_JOIN_IN_LOBBY)
    rated.check_bot(room)
    require(len(room.seats) < MAX_SEATS, Refusal.ROOM_FULL, seats=MAX_SEATS)
    return e.Seated(bot, _distinct_name(room, bot, f"{level.title()} bot"), level)


def remove(room: Room, player: str, target: str) -> e.Event | None:
    _require_host(room, player, "remove")
    require(target != player, Refusal.REMOVING_YOURSELF)
    rated.check_removal(room, target)
    if seat := room.seats.get(target):
        return e.Unseated(target, removed=not seat.bot)
    is_known = target in room.former_seats or any(said.player == target for _, said in room.chat)
    return e.Barred(target) if is_known and target not in room.removed else None


def expel(room: Room, player: str) -> e.Event | None:
    """For the room's patron, which has removed someone from all of its rooms."""
    if player in room.seats:
        return e.Unseated(player, removed=True)
    return None if player in room.removed else e.Barred(player)


def pardon(room: Room, player: str) -> e.Event | None:
    return e.Pardoned(player) if player in room.removed else None


def promote(room: Room, player: str, target: str) -> e.Event | None:
    if room.host == target:
        return None
    _require_host(room, player, "promote")
    require(target in room.people(), Refusal.HOST_MUST_BE_SEATED)
    return e.Promoted(target)


def finish(room: Room, player: str, race_id: str) -> e.Event | None:
    return e.Resigned(player) if _run(room, player, race_id).status == "playing" else None


def pause(room: Room, player: str, race_id: str) -> e.Event | None:
    room.policy.require("pause")
    require(_run(room, player, race_id).status == "playing", Refusal.RUN_HAS_ENDED)
    return e.Paused() if room.race.paused_at is None else None


def resume(room: Room, player: str, race_id: str) -> e.Event | None:
    _run(room, player, race_id)
    return None if room.race.paused_at is None else e.Resumed()


def call_time(room: Room, player: str, race_id: str, now: int) -> e.Event | None:
    _require_host(room, player, "call_time")
    race = room.race
    require(race_id == race.id and race.phase in ("running", "finished"), Refusal.RACE_NOT_RUNNING)
    playing = race.playing()
    require(player not in playing, Refusal.FINISH_BEFORE_CALLING_TIME)
    if all(run.bot for run in playing.values()):
        return e.TimeRanOut(early=True) if playing else None
    rated.check_calling_time(room, player, now)
    return None if race.time_called else e.TimeCalled(LAST_CALL_MS)


def rematch(
    room: Room, player: str, race_id: str, next_id: str, secret_seed: str | None, *, same: bool
) -> e.Event | None:
    _require_seat(room, player)
    room.policy.require("rematch")
    if same:
        _require_host(room, player, "repeat_deal")
        rated.check_same_deal(room)
    if race_id != room.race.id:
        require(room.race.round > 1, Refusal.ANOTHER_ROOMS_RACE)
        return _same_deal_after_all(room, race_id) if same else None
    require(room.race.phase == "finished", Refusal.RACE_NOT_OVER)
    return e.Reopened(next_id, seed=room.seed) if same else e.Reopened(next_id, secret_seed=secret_seed)


def say(
    room: Room, line_id: str, player: str, name: str, text: str, *, watching: bool, program: bool = False
) -> e.Event | None:
    seat = room.seats.get(player)
    access.enforce(access.why_not_chat(room, player))
    if any(said.id == line_id for _, said in room.chat):
        return None
    spectator = watching or (room.race.phase == "running" and player not in room.race.runs)
    return e.Said(
        line_id, player, seat.name if seat else _distinct_name(room, player, name), text, spectator, program
    )


def unsay(room: Room, player: str, line: str, *, as_moderator: bool) -> e.Event | None:
    author = next((said.player for _, said in room.chat if said.id == line), None)
    is_host = room.host == player and player in room.seats
    require(author in (player, None) or is_host or as_moderator, Refusal.HOST_DELETES_LINES)
    return e.Unsaid(line) if author else None


def deal(room: Room, race_id: str, kind: str, seed: str) -> e.Event | None:
    race = room.race
    return (
        e.Dealt(kind, seed)
        if race.id == race_id and race.phase == "lobby" and kind not in race.deals
        else None
    )


def set_position(room: Room, practice: Practice) -> e.Event | None:
    return None if room.practice else e.PositionSet(practice)


def connect(room: Room, player: str, connection: e.ConnectionId) -> e.Event:
    _require_seat(room, player)
    return e.Connected(player, connection, replaces=room.seats[player].connection)


def _can_still_drop_out(room: Room) -> bool:
    """Whether someone who leaves now is left out of the race, as they would be had they not come."""
    return room.policy.gathering is not None and room.race.phase in ("lobby", "countdown")


def _distinct_name(room: Room, player: str, name: str) -> str:
    taken = {who: run.name for who, run in room.race.runs.items()}
    taken |= {who: seat.name for who, seat in room.seats.items()}
    return numbered(name, [other for who, other in taken.items() if who != player])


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
        raise RefusedError(Refusal.NOT_CURRENT_RACE)
    if race.phase not in ("running", "finished"):
        raise RefusedError(Refusal.RACE_NOT_STARTED)
    if player not in race.runs:
        raise RefusedError(Refusal.NOT_IN_RACE)
    return race.runs[player]


def _require_seat(room: Room, player: str) -> None:
    require(player in room.seats, Refusal.NO_SEAT)


def _require_host(room: Room, player: str, power: HostPower) -> None:
    require(room.host, Refusal.NO_HOST)
    require(room.host == player and player in room.seats, _ONLY_THE_HOST[power])
    room.policy.require(power)
