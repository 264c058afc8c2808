"""A player who sees no hidden card. The core blanks those out before the player weighs a position."""

from collections.abc import Sequence

from impatience.engine import Game, Move
from impatience.solver import core
from impatience.solver.alternating.table import spell_out, table
from impatience.solver.skills import Skill, luck
from impatience.solver.steps import Step, as_step


class Player:
    def __init__(self, skill: Skill, seed: str) -> None:
        self._self = core.numbers(skill.foresight, skill.counts) + core.reals(skill.whim, skill.spread)
        self._self += luck(seed)

    def turn(self, game: Game) -> tuple[Move, ...]:
        """Moves that make progress or send a card home, or none. Only the last can show a hidden card."""
        return spell_out(game, core.call("alternating_turn", table(game), self._self).steps)

    def play_out(self, game: Game) -> list[Step] | None:
        is_won, steps = core.call("alternating_play_out", table(game), self._self)
        return steps if is_won else None

    def wins(self, game: Game, games: int, opening: Sequence[Move] = ()) -> int:
        """How many games are won with the hidden cards shuffled. The same seed gives the same shuffles."""
        rest = core.numbers(games) + core.steps(map(as_step, opening))
        return int(core.call("alternating_sample", table(game), self._self, rest).number)
