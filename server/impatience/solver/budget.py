"""How long a search may go on."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

Clock = Callable[[], float]


@dataclass(frozen=True, slots=True)
class Budget:
    deadline: float
    clock: Clock

    @classmethod
    def of(cls, seconds: float, clock: Clock = time.monotonic) -> Self:
        if not seconds >= 0:
            raise ValueError(f"The time allowed must be 0 seconds or more, not {seconds}.")
        return cls(clock() + seconds, clock)

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - self.clock())

    @property
    def spent(self) -> bool:
        return self.clock() >= self.deadline

    def part(self, seconds: float) -> Self:
        """The next `seconds` of this budget, or all that is left if that is less."""
        return type(self)(min(self.deadline, self.clock() + seconds), self.clock)

    def sparing(self, seconds: float) -> Self:
        """This budget without its last `seconds`, or without its last tenth if that is less."""
        return type(self)(self.deadline - min(seconds, self.left / 10), self.clock)


UNLIMITED = Budget.of(math.inf)
