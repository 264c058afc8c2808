"""A search's steps, and the moves that they come to."""

from collections.abc import Iterable
from functools import cache

from impatience.engine import FOUNDATION, STOCK, WASTE, Game, IllegalMoveError, Move
from impatience.engine.moves import SUIT_FOUNDATIONS

Step = tuple[int, int, int]
"""Source, target and count, as in a `Move`. A step may stand for several moves, as a run's journey does."""

_move = cache(Move)


def as_moves(steps: Iterable[Step]) -> tuple[Move, ...]:
    return tuple(_move(*step) for step in steps)


def as_step(move: Move) -> Step:
    return move.source, move.target, move.count


def wins(game: Game, moves: Iterable[Move]) -> bool:
    """Whether the engine agrees that these moves are legal and win the game."""
    trial = game.copy()
    try:
        for move in moves:
            trial.push(move)
    except IllegalMoveError:
        return False
    return trial.status == "won"


def way_back(game: Game, move: Move) -> Move | None:
    """The move between piles or cells that would put a legal move's cards back, and change nothing else."""
    if move.source in (STOCK, WASTE, *SUIT_FOUNDATIONS) or move.target == FOUNDATION:
        return None
    if game.rules.shown_by(game, move):
        return None
    game.perform(move)
    try:
        game.check(back := _move(move.target, move.source, move.count))
    except IllegalMoveError:
        return None
    finally:
        game.pop()
    return back


def showings(game: Game) -> list[int]:
    """The numbers of the game's moves that showed a hidden card."""
    replayed, numbers = Game(game.deal), []
    for number, move in enumerate(game.history):
        if replayed.rules.shown_by(replayed, move):
            numbers.append(number)
        replayed.perform(move)
    return numbers
