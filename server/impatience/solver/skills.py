"""How well a program plays without seeing the hidden cards."""

from dataclasses import dataclass
from hashlib import blake2b

from impatience.solver.levels import Level


@dataclass(frozen=True, slots=True)
class Skill:
    foresight: int
    """How many positions the player weighs at a time. With 0 they play whatever fits, at random."""
    whim: float
    """How far the player's weights stray from one turn to the next."""
    counts: bool = False
    """Whether they consider which cards are still to come."""
    spread: float = 0
    """How far their weights stray from the usual, for a whole game."""


SKILLS: dict[Level, Skill] = {
    "casual": Skill(foresight=5, whim=0.8),
    "steady": Skill(foresight=10, whim=0.45),
    "sharp": Skill(foresight=150, whim=0.05, counts=True),
}
CARELESS = Skill(foresight=0, whim=0)
CAREFUL = Skill(foresight=60, whim=0, counts=True)
"""The player whose wins are a review's chances."""


def luck(seed: str) -> bytes:
    """What seeds a player's random choices in the core."""
    return blake2b(seed.encode(errors="surrogatepass"), digest_size=8).digest()
