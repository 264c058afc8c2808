"""Tournaments: rounds on one deal across many rooms, standings, and a final."""
