"""The rules of a tournament. Each command returns the tournament as it is to be, and is safe to repeat."""
