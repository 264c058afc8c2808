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
"""A search stops for good at this many, which bounds its memory."""
_FIRST_SHARE = 20_000
_GROWTH = 1.1
_SPREAD = 0.9
_ERRATIC = [Skill(foresight=12, whim=1.1, counts=counts, spread=1) for counts in (False, True)] * 12
"""Many quick players who differ win more of the hard deals than a few good ones."""


class AlternatingSearcher:
    def search(self, game: Game, budget: Budget) -> tuple[Verdict, list[Step]]:
        """One search goes on throughout. It takes turns with fresh ones whose weights are shaken, which
        rescue most of the deals on which its own lead it astray. Any of them is complete.

        Players who see no hidden card have a go too. They win some deals that swamp every search.
        """
        start, scouting, share = table(game), Core(), _FIRST_SHARE
        lasting = [Search(Core(), "alternating", start, reals(0), luck(""))]
        for attempt in count():
            scout = Search(scouting, "alternating", start, reals(_SPREAD), luck(str(attempt)))
            for search in (*lasting, scout):
                steps = search.run(budget, min(search.positions + share, MAX_POSITIONS))
                if steps is not None or search.failed:
                    return ("lost", []) if steps is None else ("won", steps)
            if budget.spent:
                break
            for number, skill in enumerate(_ERRATIC):
                if steps := self.play_out(game, skill, f"{attempt}:{number}"):
                    return "won", steps
            lasting = [search for search in lasting if search.positions < MAX_POSITIONS]
            share = min(round(share * _GROWTH), MAX_POSITIONS)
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
