"""A game cut at the moves that showed a hidden card, with what a careful player would have done instead."""

from collections.abc import Iterator, Sequence

from impatience.engine import Game, Move, Sight
from impatience.solver.alternating.player import Player
from impatience.solver.searcher import Trial, Turn
from impatience.solver.skills import CAREFUL
from impatience.solver.steps import showings

_LONGEST_ADVICE = 12


def turns(played: Game, head_start: int) -> Iterator[Turn]:
    history, game, first = played.history, Game(played.deal), head_start
    ends = [number for number in showings(played) if number >= head_start]
    if Sight.of(played).unseen:
        ends.append(len(history))
    for until in ends:
        for move in history[len(game.history) : first]:
            game.perform(move)
        better, actual = _careful_moves(game), history[first : until + 1]
        # The blame begins at the first move that differs.
        while better and actual and better[0] == actual[0] and first < until:
            game.perform(actual[0])
            first, better, actual = first + 1, better[1:], actual[1:]
        careful = _trial(game.copy(), better)
        is_the_same = not actual or actual == better
        trial = careful if is_the_same else _trial(game.copy(), actual)
        yield Turn(first, until, careful, trial, tuple(better[:_LONGEST_ADVICE]))
        first = until + 1


def _careful_moves(start: Game) -> list[Move]:
    """Up to the first that shows a hidden card."""
    game, player = start.copy(), Player(CAREFUL, "review")
    while (moves := player.turn(game)) and not game.push_action(moves):
        pass
    return game.history[len(start.history) :]


def _trial(game: Game, moves: Sequence[Move]) -> Trial:
    """Only the last of the moves can show a hidden card."""
    hidden = len(Sight.of(game).unseen)
    for move in moves[:-1]:
        game.perform(move)
    # Both ends of a turn get the same shuffles, so that luck hardly enters their difference.
    return lambda batch, games: Player(CAREFUL, f"{hidden}:{batch}").wins(game, games, moves[-1:])
