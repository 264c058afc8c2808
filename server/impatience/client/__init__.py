"""An async client for bots and tests. `__all__` is the public API; docs/python.md describes it."""

from impatience.client.connection import Client, connect
from impatience.client.messages import ClosedError, Message, ServerError

__all__ = ["Client", "ClosedError", "Message", "ServerError", "connect"]
