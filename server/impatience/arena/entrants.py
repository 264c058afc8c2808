"""Turns the names on a command line into bots that are ready to race."""

import contextlib
import time
from collections import Counter
from collections.abc import Iterator, Sequence

from impatience.arena.loading import Source
from impatience.arena.model import BotError, BuiltIn, Entrant
from impatience.arena.process import BotProcess
from impatience.engine import Move, Sight
from impatience.solver.levels import LEVELS, Level


class LoadError(Exception):
    def __init__(self, bot: str, error: BotError) -> None:
        super().__init__(f"{bot} {error.what}")
        self.details = error.details


class Timed:
    """An entrant, with how long it has thought on this machine."""

    def __init__(self, entrant: Entrant) -> None:
        self.name, self.pace, self._entrant = entrant.name, entrant.pace, entrant
        self.turns, self.seconds = 0, 0.0

    def choose(self, board: Sight, luck: str) -> Sequence[Move]:
        began = time.perf_counter()
        moves = self._entrant.choose(board, luck)
        self.turns += 1
        self.seconds += time.perf_counter() - began
        return moves


@contextlib.contextmanager
def entered(typed: Sequence[str], pace: Level, seconds: float) -> Iterator[list[Timed]]:
    """Raises `LoadError`. `pace` and `seconds` are for the user's own bots."""
    entrants: list[Entrant] = []
    uses: Counter[str] = Counter()
    with contextlib.ExitStack() as stack:
        for text in map(str.strip, typed):
            level = next((level for level in LEVELS if level == text.lower()), None)
            name = level or text
            uses[name] += 1
            if uses[name] > 1:
                name = f"{name} ({uses[name]})"
            if level:
                entrants.append(BuiltIn(name, level))
                continue
            process = BotProcess(name, Source.parse(text), pace, seconds)
            stack.callback(process.close)
            try:
                process.wait_until_loaded()
            except BotError as error:
                raise LoadError(name, error) from None
            entrants.append(process)
        yield list(map(Timed, entrants))
