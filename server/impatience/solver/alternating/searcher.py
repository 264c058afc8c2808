"""The two families' answers to `Searcher`."""

from collections.abc import Iterator, Sequence

from impatience.engine import Game, Move, Sight
from impatience.solver.alternating.hint import hint
from impatience.solver.alternating.player import Player
from impatience.solver.alternating.table import spell_out, table
from impatience.solver.alternating.turns import turns
from impatience.solver.budget import Budget
from impatience.solver.core import Core
from impatience.solver.search import Search
from impatience.solver.searcher import Turn, Verdict
from impatience.solver.skills import Skill
from impatience.solver.steps import Step

MAX_POSITIONS = 3_000_000
"""The search stops for good at this many, which bounds its memory."""


class AlternatingSearcher:
    def search(self, game: Game, budget: Budget) -> tuple[Verdict, list[Step]]:
        search = Search(Core(), "alternating", table(game))
        if (steps := search.run(budget, MAX_POSITIONS)) is not None:
            return "won", steps
        return ("lost" if search.failed else "unknown"), []

    def spell(self, game: Game, steps: Sequence[Step], budget: Budget) -> tuple[Move, ...]:
        """The search has already weighed their length."""
        return spell_out(game, steps)

    def plan(self, sight: Sight, skill: Skill, seed: str) -> tuple[Move, ...]:
        return Player(skill, seed).turn(sight.sample(0))

    def play_out(self, game: Game, skill: Skill, seed: str) -> list[Step] | None:
        return Player(skill, seed).play_out(game)

    def hint(self, sight: Sight) -> Move | None:
        return hint(sight)

    def turns(self, game: Game, head_start: int) -> Iterator[Turn]:
        return turns(game, head_start)
