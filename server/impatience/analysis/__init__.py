"""Advice from the solver: hints during solo play, and reviews after a race."""
