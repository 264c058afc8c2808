"""Searches over the engine, with no I/O. `__all__` is the public API; docs/solver.md describes it."""

from impatience.solver.solving import Solution, solve

__all__ = ["Solution", "solve"]
