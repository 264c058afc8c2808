"""Impatience against a bare relay and a Colyseus room, on the same games. bench/README.md has the method."""
