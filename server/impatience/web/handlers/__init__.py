"""A function for each type of request. Importing a module registers its handlers."""

from impatience.web.handlers import entering, identity, lobby, play

__all__ = ["entering", "identity", "lobby", "play"]
