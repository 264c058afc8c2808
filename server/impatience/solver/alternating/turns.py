"""A game cut after each move that cannot be moved back, with what a careful player would have done instead.

Once the stock has been seen, dozens of moves can pass between two new cards. That is too many to blame.
"""

from collections.abc import Iterator
from dataclasses import replace

from impatience.engine import DRAW, Game, Move, Sight
from impatience.solver.alternating.player import Player
from impatience.solver.searcher import Trial, Turn
from impatience.solver.skills import CAREFUL
from impatience.solver.steps import way_back

_SKILL = replace(CAREFUL, foresight=20)
"""It wins nearly as often, in half the time."""
_LONGEST_ADVICE = 12
"""In moves other than draws."""


def turns(played: Game, head_start: int) -> Iterator[Turn]:
    game, end = Game(played.deal), len(played.history)
    for move in played.history[:head_start]:
        game.perform(move)
    careful, first = _trial(game), head_start
    for number in range(head_start, end + 1):
        if not Sight.of(game).unseen:
            return
        if number == end:
            yield Turn(first, end, careful, careful, ())
        elif _can_be_taken_back(game, move := played.history[number]):
            game.perform(move)
        else:
            yield (turn := _turn(game, move, careful))
            shown, first = game.perform(move), number + 1
            careful = _trial(game) if shown else turn.actual


def _can_be_taken_back(game: Game, move: Move) -> bool:
    """By further moves. Draws come round to a waste only if it holds whole draws, or every card."""
    if move != DRAW or game.rules.shown_by(game, move):
        return way_back(game, move) is not None
    return not game.stock_left or len(game.waste) % game.variant.draws == 0


def _turn(game: Game, move: Move, careful: Trial) -> Turn:
    number, better, shows = len(game.history), _careful_moves(game), game.rules.shown_by(game, move)
    actual = careful if better[:1] == [move] else _trial(game, move)
    until = number if move == DRAW and shows else number + 1
    return Turn(number, until, careful, actual, tuple(better), shown_at=number if shows else None)


def _careful_moves(start: Game) -> list[Move]:
    """Up to the first that shows a hidden card."""
    game, player, line = start.copy(), Player(_SKILL, "review"), list[Move]()
    while len(line) - line.count(DRAW) < _LONGEST_ADVICE and (moves := player.turn(game)):
        line += moves
        if game.push_action(moves):
            break
    return line


def _trial(position: Game, *opening: Move) -> Trial:
    game, hidden = position.copy(), len(Sight.of(position).unseen)
    # Both ends of a turn get the same shuffles, so that luck hardly enters their difference.
    return lambda batch, games: Player(_SKILL, f"{hidden}:{batch}").wins(game, games, opening)
