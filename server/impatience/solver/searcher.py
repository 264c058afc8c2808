"""What is asked of a family's searches. Solving, grades, bots, hints and reviews ask nothing else."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

from impatience.engine import Game, Move, Sight
from impatience.solver.budget import Budget
from impatience.solver.skills import Skill
from impatience.solver.steps import Step

Verdict = Literal["won", "lost", "unknown"]

Trial = Callable[[int, int], int]
"""Given a batch's number and its size, the wins in so many games with the hidden cards shuffled."""


class Turn(NamedTuple):
    """A stretch of play that is judged as one: the moves from number `moves` up to `until`."""

    moves: int
    until: int
    careful: Trial
    actual: Trial
    """The very same as `careful`, if a careful player would have done no different."""
    better: tuple[Move, ...]
    regret: float = 0
    """How much worse than a careful player's their position looks, where that can be told."""
    shown_at: int | None = None
    """The move that ends it by showing a card, if one does. Otherwise its `actual` is the next `careful`."""


class Searcher(Protocol):
    # These two see every card.

    def search(self, game: Game, budget: Budget) -> tuple[Verdict, list[Step]]:
        """The verdict, with the steps of a win."""

    def spell(self, game: Game, steps: Sequence[Step], budget: Budget) -> tuple[Move, ...]:
        """Steps as legal moves. It may shorten them while the budget lasts."""

    # The rest decide by what a player sees.

    def plan(self, sight: Sight, skill: Skill, seed: str) -> tuple[Move, ...]:
        """A player's next moves, or none to give up. No series of plans goes round in a circle."""

    def play_out(self, game: Game, skill: Skill, seed: str) -> list[Step] | None:
        """The steps of a player's whole game, if they win it."""

    def hint(self, sight: Sight) -> Move | None:
        """A good move, if a way forward is found. Following hints never goes round in a circle."""

    def turns(self, game: Game, head_start: int) -> Iterator[Turn]:
        """The game's turns after its head start, for as long as any card is hidden."""
