"""Races bots on this machine, with no server. `impatience arena` is its public face."""
