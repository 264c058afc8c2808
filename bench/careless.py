"""A player who never looks ahead. It knows only the engine, and has no part in grading deals."""

from random import Random

from impatience.engine import DRAW, FOUNDATION, WASTE, Game, Move
from impatience.engine.cards import RANK


def play(game: Game, rng: Random) -> None:
    """Send home what goes home, else build, else fill an empty pile at random, else draw."""
    while moves := [move for move in game.legal_moves() if _gets_somewhere(game, move)]:
        best = min(_order(game, move) for move in moves)
        game.push(rng.choice([move for move in moves if _order(game, move) == best]))


def _order(game: Game, move: Move) -> int:
    if move == DRAW:
        return 3
    return 0 if move.target == FOUNDATION else 1 if game.tableau[move.target] else 2


def _gets_somewhere(game: Game, move: Move) -> bool:
    """Leaves out the moves that could go to and fro for ever."""
    if move == DRAW or move.source == WASTE or move.target == FOUNDATION:
        return True
    pile = game.tableau[move.source]
    if len(pile) == move.count:
        return bool(game.tableau[move.target])
    head, beneath = pile[-move.count], pile[-move.count - 1]
    return not (beneath[1] == head[1] and RANK[beneath] == RANK[head] + 1)
