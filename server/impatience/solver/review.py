"""What a game has to teach: where it was lost with all cards known, and where its chances fell without."""

from collections.abc import Sequence
from dataclasses import dataclass

from impatience.engine import Game, Sight
from impatience.solver import core
from impatience.solver.budget import Budget
from impatience.solver.chances import MOST_MISTAKES, Chance, Mistake, Swing, estimate
from impatience.solver.last_win import LastWin, last_win
from impatience.solver.steps import showings

__all__ = ["Chance", "Mistake", "Review", "Swing", "review", "review_within"]

_SHARE_FOR_PROOF = 0.4
_LONGEST_ADVICE = 12


@dataclass(frozen=True, slots=True)
class Review(LastWin):
    chances: tuple[Chance, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """The biggest, in the order played."""
    luck: tuple[Swing, ...] = ()


def review(variant_id: str, seed: str, moves: Sequence[str], seconds: float, head_start: int = 0) -> Review:
    """Review the moves played on a seed's deal. Raises an `EngineError` if they are not a legal game.

    The first `head_start` of them were made for the player, and are neither charted nor marked.
    """
    game = Game.from_seed(variant_id, seed)
    for move in moves:
        game.push(move)
    core.load()
    return review_within(game, Budget.of(seconds), head_start)


def review_within(game: Game, budget: Budget, head_start: int = 0) -> Review:
    known = last_win(game, budget.part(budget.left * _SHARE_FOR_PROOF))
    guessed = estimate(game, budget.sparing(0.1), head_start, known.winnable_until if known.proved else None)
    chances, mistakes = guessed.chances, list(guessed.mistakes)
    opened = max([head_start, *(number + 1 for number in showings(game))])
    if (chances or opened == head_start) and not Sight.of(game).unseen:
        ending, blunders = _ending(game, known, opened)
        chances, mistakes = (*chances, *ending), mistakes[: MOST_MISTAKES - len(blunders)] + blunders
    return Review(
        known.winnable_until, known.line, known.blunder, known.proved, chances, tuple(mistakes), guessed.luck
    )


def _ending(game: Game, known: LastWin, opened: int) -> tuple[list[Chance], list[Mistake]]:
    """After `opened` moves nothing is hidden, so the chance is whether a win can be found."""
    end, won = len(game.history), -1 if known.winnable_until is None else known.winnable_until
    chances = [
        Chance(moves, float(moves <= won))
        for moves in sorted({opened, won, won + 1, end})
        if opened <= moves <= end
    ]
    if not opened <= won < end:
        return chances, []
    return chances, [Mistake(won, won + 1, 1.0, 0.0, (known.line or ())[:_LONGEST_ADVICE], known.proved)]
