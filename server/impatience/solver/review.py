"""Where a game went wrong: the last position from which a win is found, and the move played there."""

from collections.abc import Sequence
from dataclasses import dataclass

from impatience.engine import Game, Move
from impatience.solver.budget import Budget
from impatience.solver.solving import Solution, solve_within


@dataclass(frozen=True, slots=True)
class Review:
    winnable_until: int | None
    """After how many of the player's moves a win was last found. None if not even from the deal."""
    line: tuple[Move, ...] | None
    """A win from there."""
    blunder: Move | None
    """What the player did there instead, if they moved again."""
    proved: bool
    """Whether the position after the blunder is proved lost; or the deal, if no win was found at all."""


def review(variant_id: str, seed: str, moves: Sequence[str], seconds: float) -> Review:
    """Review the moves played on a seed's deal. Raises an `EngineError` if they are not a legal game."""
    game = Game.from_seed(variant_id, seed)
    for move in moves:
        game.push(move)
    return review_within(game, Budget.of(seconds))


def review_within(game: Game, budget: Budget) -> Review:
    """Bisect the game, and again with more patience for as long as the answer is not proved.

    Every position before a winnable one is winnable, and every position after a lost one is lost.
    """
    played = game.history
    won, line = -1, None
    lost = len(played) + 1
    patience = budget.left / 100
    while lost - won > 1 and not budget.spent:
        doubted = lost
        while doubted - won > 1 and not budget.spent:
            # Start at the end: a player who gave up or ran out of time may have made no mistake.
            probe = len(played) if doubted > len(played) else (won + doubted) // 2
            solution = _solve_after(game, probe, budget.part(patience))
            if solution.moves is not None:
                won, line = probe, solution.moves
            else:
                doubted = probe
                if solution.verdict == "lost":
                    lost = probe
        patience *= 2
    proved = lost == won + 1 and lost <= len(played)
    if line is None:
        return Review(None, None, None, proved)
    return Review(won, line, played[won] if won < len(played) else None, proved)


def _solve_after(game: Game, moves: int, budget: Budget) -> Solution:
    earlier = game.copy()
    while len(earlier.history) > moves:
        earlier.pop()
    return solve_within(earlier, budget)
