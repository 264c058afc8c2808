"""The two families' answers to `Searcher`."""

from collections.abc import Iterator, Sequence
from itertools import count

from impatience.engine import Game, Move, Sight
from impatience.solver.alternating.hint import hint
from impatience.solver.alternating.player import Player
from impatience.solver.alternating.table import spell_out, table
from impatience.solver.alternating.turns import turns
from impatience.solver.budget import Budget
from impatience.solver.core import Core, reals
from impatience.solver.search import Search
from impatience.solver.searcher import Turn, Verdict
from impatience.solver.skills import Skill, luck
from impatience.solver.steps import Step

MAX_POSITIONS = 3_000_000
"""The search stops for good at this many, which bounds its memory."""
_FIRST_SHARE = 20_000
_GROWTH = 1.1
_SPREAD = 0.9


class AlternatingSearcher:
    def search(self, game: Game, budget: Budget) -> tuple[Verdict, list[Step]]:
        """One search goes on throughout. It takes turns with fresh ones whose weights are shaken, which
        rescue most of the deals on which its own lead it astray. Any of them is complete.
        """
        start, scouting, share = table(game), Core(), _FIRST_SHARE
        lasting = Search(Core(), "alternating", start, reals(0), luck(""))
        for attempt in count():
            scout = Search(scouting, "alternating", start, reals(_SPREAD), luck(str(attempt)))
            for search in (lasting, scout):
                steps = search.run(budget, min(search.positions + share, MAX_POSITIONS))
                if steps is not None or search.failed:
                    return ("lost", []) if steps is None else ("won", steps)
            if budget.spent or lasting.positions >= MAX_POSITIONS:
                break
            share = round(share * _GROWTH)
        return "unknown", []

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
