"""A player who never looks ahead. It knows only the engine, and has no part in grading deals."""

from random import Random

from impatience.engine import DRAW, FOUNDATION, WASTE, Game, Move
from impatience.engine.moves import CELLS, SUIT_FOUNDATIONS


def play(game: Game, rng: Random) -> None:
    """Send home what goes home, else build, else fill an empty pile at random, else draw, else use a cell."""
    while moves := [move for move in game.legal_moves() if _gets_somewhere(game, move)]:
        best = min(_order(game, move) for move in moves)
        game.push(rng.choice([move for move in moves if _order(game, move) == best]))


def _order(game: Game, move: Move) -> int:
    if move == DRAW or move.target in CELLS:
        return 3
    return 0 if move.target == FOUNDATION else 1 if game.tableau[move.target] else 2


def _gets_somewhere(game: Game, move: Move) -> bool:
    """Leaves out the moves that could go to and fro for ever."""
    if move == DRAW:
        two_passes = 2 * len(game.deal.stock) + 2
        return game.history[-two_passes:] != [DRAW] * two_passes
    if move.source in SUIT_FOUNDATIONS:
        return False
    if move.source == WASTE or move.target == FOUNDATION or game.rules.shown_by(game, move):
        return True
    if move.source in CELLS or len(game.tableau[move.source]) == move.count:
        return move.target >= 0 and bool(game.tableau[move.target])
    pile = game.tableau[move.source]
    return pile[-move.count - 1] not in game.rules.lies_on[pile[-move.count]]
