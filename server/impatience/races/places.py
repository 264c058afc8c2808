"""Who beat whom."""

from impatience.races.run import Run


def places(runs: dict[str, Run]) -> dict[str, int]:
    """Each player's place. A winner has every card home, so one order serves winners and the rest."""
    results = {player: (-run.best_home, run.best_ms) for player, run in runs.items()}
    ranked = sorted(results.values())
    return {player: ranked.index(result) + 1 for player, result in results.items()}
