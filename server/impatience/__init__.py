"""Impatience, a multiplayer solitaire race server.

The public Python API is `impatience.engine`, `impatience.solver` and `impatience.client`.
"""
