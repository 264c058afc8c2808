"""A search's steps, and the moves that they come to."""

from collections.abc import Iterable, Iterator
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
    replayed = Game(game.deal)
    return [number for number, move in enumerate(game.history) if replayed.perform(move)]


def ferry(source: int, target: int, count: int, cells: list[int], gaps: list[int]) -> Iterator[Step]:
    """A run's journey, a card at a time. An empty pile holds one card as a cell does, or else a whole run."""
    rests = [*cells, *gaps]
    if count <= len(rests) + 1:
        yield from ((source, rest, 1) for rest in rests[: count - 1])
        yield source, target, 1
        yield from ((rest, target, 1) for rest in reversed(rests[: count - 1]))
        return
    gap, *others = gaps
    # Parked cards move twice, so park as few as the other places allow.
    parked = max(1, count - ((len(cells) + 1) << len(others)), min(count // 2, count - len(rests)))
    yield from ferry(source, gap, parked, cells, others)
    yield from ferry(source, target, count - parked, cells, others)
    yield from ferry(gap, target, parked, cells, others)
