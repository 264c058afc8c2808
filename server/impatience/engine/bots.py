"""What a bot is. The same function plays in the arena and in a live race."""

from collections.abc import Callable, Iterable

from impatience.engine.errors import NotationError, quoted
from impatience.engine.moves import Move, parse_move
from impatience.engine.sight import Sight

Bot = Callable[[Sight], Move | str | Iterable[Move | str] | None]
"""Answers a board with a move, or several to be played in turn. With none, it presses Finish."""


def moves_in(answer: object) -> list[Move]:
    """A bot's answer as moves. Raises `NotationError` if it is anything else."""
    if answer is None:
        return []
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return [_move(part) for part in answer]
    return [_move(answer)]


def _move(value: object) -> Move:
    if isinstance(value, Move):
        return parse_move(value.text)  # A Move can be built from any numbers.
    if isinstance(value, str):
        return parse_move(value)
    raise NotationError(f"{quoted(value)} is not a move. Answer with a move, a list of moves or None.")
