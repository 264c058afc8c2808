"""Tells a win that a program typed from one that a person played."""

from collections import Counter

from impatience.races.run import Run

_FEWEST_WITHOUT_DRAWS = 25
"""No person wins in fewer actions. A program can, since with no hidden card a whole game fits in one."""


def too_fast(run: Run, fastest_action_ms: int) -> str | None:
    """Why this win cannot be a person's, or None.

    Only the whole run is timed, since a stalled link delivers anyone's actions in a burst. An action counts
    once however many moves it holds, and not at all if it only sends cards home, as auto-play does.
    """
    if run.status != "won":
        return None
    counted = sum(
        times
        for action, times in Counter(run.actions).items()
        if not all(move.endswith(">f") for move in action.split())
    )
    if not run.game.variant.draws:
        counted = max(counted, _FEWEST_WITHOUT_DRAWS)
    if run.best_ms >= counted * fastest_action_ms:
        return None
    return (
        f"This win was played faster than a person can play: {run.seq} actions in {run.best_ms / 1000:.1f} "
        "seconds. It is left off the leaderboards."
    )
