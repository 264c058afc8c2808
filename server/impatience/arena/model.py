"""A race between bots, on a clock that counts moves and not the machine's speed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, Protocol

from impatience.engine import Game, IllegalMoveError, Move, Sight, Variant, commitment
from impatience.engine.results import Result, places, winners
from impatience.solver.bots import pause_ms, plan
from impatience.solver.grading import grade_seed
from impatience.solver.levels import Grade, Level

Ending = Literal["won", "lost", "finished", "out_of_time"]


class BotError(Exception):
    """What a bot did wrong, in words that follow its name. `details` may hold its traceback."""

    def __init__(self, what: str, details: str = "") -> None:
        super().__init__(what, details)
        self.what, self.details = what, details


class Entrant(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def pace(self) -> Level:
        """The level whose pauses it makes between moves."""

    def choose(self, board: Sight, luck: str) -> Sequence[Move]:
        """Its next moves, or none to give up. `luck` seeds its random choices."""


@dataclass(frozen=True, slots=True)
class BuiltIn:
    name: str
    pace: Level

    def choose(self, board: Sight, luck: str) -> Sequence[Move]:
        return plan(board, self.pace, luck)


class FaultError(Exception):
    """A bot's error, and where it happened."""

    def __init__(self, bot: str, seed: str, game: Game, error: BotError) -> None:
        super().__init__(f"On deal {seed!r}, at move {len(game.history) + 1}, {bot} {error.what}")
        self.bot, self.seed, self.game, self.details = bot, seed, game, error.details


@dataclass(frozen=True, slots=True)
class Run:
    ending: Ending
    result: Result
    moves: Sequence[Move]


@dataclass(frozen=True, slots=True)
class Race:
    seed: str
    runs: dict[str, Run]

    @property
    def places(self) -> dict[str, int]:
        return places({name: run.result for name, run in self.runs.items()})

    @property
    def winners(self) -> list[str]:
        return winners({name: run.result for name, run in self.runs.items()})


def seeds(variant: Variant, grade: Grade | None, prefix: str) -> Iterator[str]:
    """`prefix-1`, `prefix-2` and so on, or those of them that have this grade."""
    for number in count(1):
        seed = f"{prefix}-{number}"
        if grade is None or grade_seed(variant.id, seed, [grade]):
            yield seed


def race(variant: Variant, seed: str, entrants: Sequence[Entrant]) -> Race:
    """Raises `FaultError` if a bot goes wrong."""
    runs = {}
    for entrant in entrants:
        game = Game.from_seed(variant, seed)
        try:
            # The seed would give the stock away, so luck comes from its hash.
            runs[entrant.name] = _run(entrant, game, f"{commitment(seed)}:{entrant.name}")
        except BotError as error:
            raise FaultError(entrant.name, seed, game, error) from None
    return Race(seed, runs)


def _run(entrant: Entrant, game: Game, luck: str) -> Run:
    now, best = 0, Result(home=0, time_ms=0)
    while (status := game.status) == "playing":
        moves = entrant.choose(Sight.of(game), f"{luck}:{len(game.history)}")
        if not moves:
            return Run("finished", best, game.history)
        for move in moves:
            now += pause_ms(entrant.pace, move, f"{luck}:{len(game.history)}")
            if now >= 1000 * game.variant.time_limit:
                return Run("out_of_time", best, game.history)
            try:
                game.push(move)
            except IllegalMoveError as error:
                raise BotError(f"played {move}, which is illegal. {error}") from None
            if game.home > best.home:
                best = Result(game.home, now, won=game.home == game.variant.cards)
    return Run(status, best, game.history)
