"""A game cut at its draws, with what a careful player would have done before each."""

from collections.abc import Iterator
from itertools import accumulate

from impatience.engine import DRAW, STOCK, Game, Variant
from impatience.solver.budget import UNLIMITED
from impatience.solver.forty_thieves.blind import BlindPlayer
from impatience.solver.forty_thieves.lines import shorten
from impatience.solver.forty_thieves.position import Position, after, identity, position_of
from impatience.solver.searcher import Trial, Turn
from impatience.solver.skills import CAREFUL
from impatience.solver.steps import as_moves, as_step


def turns(game: Game, head_start: int) -> Iterator[Turn]:
    """What the player did before each draw, or before giving up with cards still to draw."""
    history, variant = game.history, game.variant
    positions = list(accumulate(map(as_step, history), after, initial=position_of(Game(game.deal))))
    ends = [number for number, move in enumerate(history) if move == DRAW and number >= head_start]
    if game.stock_left:
        ends.append(len(history))
    player, first = BlindPlayer(variant, CAREFUL, "review"), head_start
    for until in ends:
        best = _turn_end(player, positions[first])
        # The blame begins at the first move after which the careful player's position is out of reach.
        while first < until and identity(_turn_end(player, positions[first + 1])) == identity(best):
            first += 1
        start, end = positions[first], positions[until]
        reached = end if until < len(history) else _turn_end(player, end)
        careful = _drawing_from(variant, best)
        actual = careful if identity(reached) == identity(best) else _drawing_from(variant, reached)
        better = as_moves(shorten(variant, start, player.turn(start), UNLIMITED))
        while better and first < until and better[0] == history[first]:
            first, better = first + 1, better[1:]
        regret = player.appraise(reached) - player.appraise(best)
        yield Turn(first, until, careful, actual, (*better, DRAW), regret, shown_at=until)
        first = until + 1


def _turn_end(player: BlindPlayer, start: Position) -> Position:
    *_, end = accumulate(player.turn(start), after, initial=start)
    return end


def _drawing_from(variant: Variant, position: Position) -> Trial:
    def trial(batch: int, games: int) -> int:
        # Both ends of a turn get the same shuffles, so that luck hardly enters their difference.
        player = BlindPlayer(variant, CAREFUL, f"{len(position[STOCK])}:{batch}")
        return player.wins(position, games, draws_first=True)

    return trial
