"""A game cut after each move that cannot be moved back, with what a careful player would have done instead.

Once the stock has been seen, dozens of moves can pass between two new cards. That is too many to blame.
"""

from collections.abc import Iterator, Sequence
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
    game, ahead = Game(played.deal), played.history[head_start:]
    for move in played.history[:head_start]:
        game.perform(move)
    careful = _trial(game)
    while Sight.of(game).unseen:
        actual = _up_to_a_commitment(game, ahead)
        if not actual:
            yield Turn(len(game.history), len(played.history), careful, careful, ())
            return
        turn, ahead = _turn(game, actual, careful), ahead[len(actual) :]
        yield turn
        for move in actual:
            game.perform(move)
        careful = turn.actual if turn.shown_at is None else _trial(game)


def _up_to_a_commitment(start: Game, moves: Sequence[Move]) -> Sequence[Move]:
    game = start.copy()
    for count, move in enumerate(moves, 1):
        if game.rules.shown_by(game, move) or not (move == DRAW or way_back(game, move)):
            return moves[:count]
        game.perform(move)
    return ()


def _turn(start: Game, actual: Sequence[Move], careful: Trial) -> Turn:
    game, better = start.copy(), _careful_moves(start)
    # The blame begins at the first move that differs.
    while len(actual) > 1 and better and better[0] == actual[0]:
        game.perform(actual[0])
        better, actual = better[1:], actual[1:]
    first, is_the_same = len(game.history), better[:1] == actual
    for move in actual[:-1]:
        game.perform(move)
    last, shows = len(game.history), bool(game.rules.shown_by(game, actual[-1]))
    trial = careful if is_the_same else _trial(game, actual[-1])
    until = last if actual[-1] == DRAW else last + 1
    return Turn(first, until, careful, trial, tuple(better), shown_at=last if shows else None)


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
