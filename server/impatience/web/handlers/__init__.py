"""A function for each type of request. Importing a module registers its handlers."""

from impatience.web.handlers import daily, entering, identity, lobby, play

__all__ = ["daily", "entering", "identity", "lobby", "play"]
