"""Failures that are the server's own, and no fault of a client."""


class StoreError(Exception):
    """Redis could not be reached, or refused. If this was a write, it may or may not have happened."""


class StartupError(Exception):
    """The server cannot start. The message is one line for whoever hosts it."""
