"""The order of a room's race. Every rank, place and point that anyone is shown comes from here."""

from impatience.engine import VARIANTS, results
from impatience.rooms.model.state import Room

GHOST = ""
"""Stands for the ghost among the racers. No player has this id."""


def places(room: Room) -> dict[str, int]:
    """Each racer's place, if the race ended now."""
    return results.places(_results(room))


def winners(room: Room) -> list[str]:
    return results.winners(_results(room))


def _results(room: Room) -> dict[str, results.Result]:
    race = room.race
    found = {
        player: results.Result(
            run.best_home, run.best_ms, run.status == "won", player in race.removed, player in race.cut_short
        )
        for player, run in race.runs.items()
    }
    if ghost := room.ghost_result:
        found[GHOST] = results.Result(
            ghost.home, ghost.time_ms, ghost.home == VARIANTS[room.options.variant].cards
        )
    return found
