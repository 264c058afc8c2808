"""A good next move, from the visible cards alone.

Hints have no memory, yet following them never goes round in a circle: advice is given only after checking
that following it, and the advice after it, comes to progress that no later move can take back.
"""

from collections import deque
from collections.abc import Callable

from impatience.engine import FOUNDATION, WASTE, Game, Move, Sight
from impatience.solver.alternating.player import Player
from impatience.solver.skills import Skill
from impatience.solver.steps import way_back

_ADVISER = Player(Skill(foresight=600, whim=0, counts=True), "hint")
_MAX_PREPARATION = 80
_MAX_POSITIONS = 2000


def hint(sight: Sight) -> Move | None:
    game = sight.sample(0)  # Nothing here plays past a hidden card, so their order makes no difference.
    return _sound_advice(game.copy()) or _towards(_is_progress, game.copy()) or _towards_home(game)


def _sound_advice(game: Game) -> Move | None:
    visited: set[Sight] = set()
    while (sight := Sight.of(game)) not in visited and len(visited) < _MAX_PREPARATION:
        visited.add(sight)
        if not (line := _ADVISER.turn(game)):
            break
        if _is_progress(game, line[0]):
            return (*game.history, *line)[0]
        game.perform(line[0])
    return None


def _towards_home(start: Game) -> Move | None:
    """With no card coming back on the way, so this cannot go round either."""
    return _towards(lambda _, move: move.target == FOUNDATION, start, lambda move: move.source >= 0)


def _towards(
    is_goal: Callable[[Game, Move], bool], start: Game, may_play: Callable[[Move], bool] = lambda _: True
) -> Move | None:
    """The first move of a shortest way to such a move."""
    queue, visited = deque([start]), {Sight.of(start)}
    while queue and len(visited) < _MAX_POSITIONS:
        game = queue.popleft()
        for move in filter(may_play, game.legal_moves()):
            if is_goal(game, move):
                return (*game.history, move)[0]
            game.perform(move)
            if (sight := Sight.of(game)) not in visited:
                visited.add(sight)
                queue.append(game.copy())
            game.pop()
    return None


def _is_progress(game: Game, move: Move) -> bool:
    if move.source == WASTE or game.rules.shown_by(game, move):
        return True
    if game.cells:
        return way_back(game, move) is None
    # Here a card can come back from home, so only the last to go there counts.
    return move.target == FOUNDATION and game.home == game.variant.cards - 1
