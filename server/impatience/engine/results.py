"""Who beat whom. Rooms rank with this, and `verify` checks a record with it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

Racer = TypeVar("Racer")


class Result(NamedTuple):
    """What one racer achieved. A ghost is a racer like any other."""

    home: int
    """The most cards that were ever home."""
    time_ms: int
    """When that count was first reached."""
    won: bool = False
    removed: bool = False
    cut_short: bool = False
    """Still playing when the race was ended early, because only bots were left."""


def places(results: Mapping[Racer, Result]) -> dict[Racer, int]:
    """Each racer's place, which equals share. A won game has every card home, so one order serves all."""
    keys = {racer: (result.removed, -result.home, result.time_ms) for racer, result in results.items()}
    ranked = sorted(keys.values())
    return {racer: bisect_left(ranked, key) + 1 for racer, key in keys.items()}


def winners(results: Mapping[Racer, Result]) -> list[Racer]:
    """Those whose first place was earned: by winning the game, or against rivals who had their chance."""

    def is_earned(racer: Racer) -> bool:
        own = results[racer]
        rivals = [result for other, result in results.items() if other != racer and not result.removed]
        beat_them = own.home > 0 and bool(rivals) and not any(rival.cut_short for rival in rivals)
        return not own.removed and (own.won or beat_them)

    return [racer for racer, place in places(results).items() if place == 1 and is_earned(racer)]


def standing_actions(actions: Sequence[str]) -> list[str]:
    """The actions that no `undo` or `restart` took back."""
    standing: list[str] = []
    for action in actions:
        if action == "undo":
            standing.pop()
        elif action == "restart":
            standing.clear()
        else:
            standing.append(action)
    return standing


def best_attempt(actions: Sequence[str]) -> list[str]:
    """The moves that a run's result rests on. Each action is `undo`, `restart`, or moves parted by spaces.

    Restarts divide a run into attempts. The best is the one that first had the most cards home, for as long
    as the moves that reached that many stand. If no card ever went home, it is those that stand at the end.
    """
    homes = [(0, 0)]  # The cards home, and the most so far: at the deal, and after each action that stands.
    most, end, in_best_attempt = 0, len(actions), False
    for count, action in enumerate(actions, 1):
        if action == "restart":
            homes, in_best_attempt = [(0, 0)], False
        elif action == "undo":
            homes.pop()
        else:
            home = homes[-1][0] + action.count(">f") - f" {action}".count(" f")
            homes.append((home, max(home, homes[-1][1])))
        _, peak = homes[-1]
        if peak > most:
            most, in_best_attempt = peak, True
        if in_best_attempt and peak == most:
            end = count
    return " ".join(standing_actions(actions[:end])).split()
