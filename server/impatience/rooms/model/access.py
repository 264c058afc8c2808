"""Who may sit, watch, chat and come back. Commands, `peek` and the broadcaster all ask here.

    newcomer ── sits ──▶ seated ── leaves, or is away too long ──▶ member ── sits ──▶ seated
                           └────── is removed ──▶ removed, for good

|          | sit                      | watch                        | chat |
| -------- | ------------------------ | ---------------------------- | ---- |
| newcomer | if there is a free seat, | if spectators are on         | yes  |
|          | and the room is unlocked |                              |      |
| member   | if there is a free seat  | if spectators are on         | yes  |
| seated   | always                   | the same, once their run has | yes  |
|          |                          | ended                        |      |
| removed  | no                       | no                           | no   |

A seat that is taken while a race is on is one in the next race. The room's policy can forbid more.
"""

from typing import Literal

from impatience.protocol.refusals import Refusal, RefusedError
from impatience.rooms.model.state import MAX_SEATS, Room

Standing = Literal["newcomer", "member", "seated", "removed"]


def standing(room: Room, player: str) -> Standing:
    if player in room.seats:
        return "seated"
    if player in room.removed:
        return "removed"
    return "member" if player in room.former_seats else "newcomer"


def why_not_sit(room: Room, player: str, *, next_race: bool) -> RefusedError | None:
    who = standing(room, player)
    if who == "seated":
        return None
    if forbidden := room.policy.forbids.get("sit"):
        return RefusedError(forbidden)
    if who == "removed":
        return RefusedError(Refusal.REMOVED_FROM_ROOM)
    if who == "newcomer" and room.options.locked:
        return RefusedError(Refusal.ROOM_LOCKED)
    if len(room.seats) >= MAX_SEATS:
        return RefusedError(Refusal.ROOM_FULL, seats=MAX_SEATS)
    if room.race.phase in ("countdown", "running") and not next_race:
        return RefusedError(Refusal.RACE_HAS_BEGUN)
    return None


def why_not_watch(room: Room, player: str) -> RefusedError | None:
    if forbidden := room.policy.forbids.get("watch"):
        return RefusedError(forbidden)
    if player in room.removed:
        return RefusedError(Refusal.REMOVED_FROM_ROOM)
    if not is_watchable(room):
        return RefusedError(Refusal.SPECTATORS_OFF)
    if is_racing(room, player):
        return RefusedError(Refusal.WATCHING_OWN_RACE)
    return None


def why_not_chat(room: Room, player: str) -> RefusedError | None:
    return RefusedError(Refusal.REMOVED_FROM_ROOM) if player in room.removed else None


def enforce(refusal: RefusedError | None) -> None:
    if refusal:
        raise refusal


def is_watchable(room: Room) -> bool:
    return room.options.spectators != "off" and room.policy.allows("watch")


def is_racing(room: Room, player: str) -> bool:
    """Whether the player's run is going, or about to."""
    run = room.race.runs.get(player)
    return run.status == "playing" if run else room.race.phase == "lobby" and player in room.seats
