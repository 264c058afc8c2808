"""A good next move, from the visible cards alone."""

from impatience.engine import Move, Sight
from impatience.solver.families import searcher_for


def hint(sight: Sight) -> Move | None:
    """The move to play, or None if no way forward was found. A worker process runs this."""
    return searcher_for(sight.variant).hint(sight)
