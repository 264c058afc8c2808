"""The family's answers to `Searcher`."""

from collections.abc import Iterator, Sequence

from impatience.engine import DRAW, Game, Move, Sight
from impatience.solver.budget import UNLIMITED, Budget
from impatience.solver.core import Core
from impatience.solver.forty_thieves import beam
from impatience.solver.forty_thieves.blind import BlindPlayer
from impatience.solver.forty_thieves.exact import ExactSearch, joins_are_forced
from impatience.solver.forty_thieves.hint import hint
from impatience.solver.forty_thieves.lines import shorten
from impatience.solver.forty_thieves.position import position_of, visible
from impatience.solver.forty_thieves.turns import turns
from impatience.solver.searcher import Turn, Verdict
from impatience.solver.skills import Skill
from impatience.solver.steps import Step, as_moves


class FortyThievesSearcher:
    def search(self, game: Game, budget: Budget) -> tuple[Verdict, list[Step]]:
        running, variant, start = Core(), game.variant, position_of(game)
        exact = ExactSearch(running, variant, start)
        if joins_are_forced(variant):
            steps = exact.run(budget)
        else:
            for weights, width in beam.attempts(variant):
                steps = beam.sweep(running, variant, start, weights, width, budget)
                if steps is None:
                    # A sweep gets cheaper as the stock runs down, so the proof's share of the time grows.
                    steps = exact.run(budget, 10 * width)
                if steps is not None or exact.lost or budget.spent:
                    break
        if steps is not None:
            return "won", steps
        return ("lost" if exact.lost else "unknown"), []

    def spell(self, game: Game, steps: Sequence[Step], budget: Budget) -> tuple[Move, ...]:
        return as_moves(shorten(game.variant, position_of(game), steps, budget))

    def plan(self, sight: Sight, skill: Skill, seed: str) -> tuple[Move, ...]:
        """It ends with a draw or, once the stock is empty, holds a move that cannot be undone."""
        position = visible(sight)
        steps = BlindPlayer(sight.variant, skill, seed).turn(position)
        moves = as_moves(shorten(sight.variant, position, steps, UNLIMITED))
        return (*moves, DRAW) if sight.stock else moves

    def play_out(self, game: Game, skill: Skill, seed: str) -> list[Step] | None:
        return BlindPlayer(game.variant, skill, seed).play_out(position_of(game))

    def hint(self, sight: Sight) -> Move | None:
        return hint(sight)

    def turns(self, game: Game, head_start: int) -> Iterator[Turn]:
        return turns(game, head_start)
