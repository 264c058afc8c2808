"""What comes from the server: the plain dicts of docs/protocol.md, and two exceptions."""

from typing import Any, Self

Message = dict[str, Any]


class ServerError(Exception):
    """The server refused a request."""

    def __init__(self, message: Message) -> None:
        super().__init__(message["message"])
        self.code: str = message["code"]
        self.reason: str | None = message.get("reason")
        self.key: str | None = message.get("key")
        self.params: dict[str, Any] = message.get("params", {})

    @classmethod
    def put_out(cls, reason: str) -> Self:
        """For a wait that cannot end, after a `left` with this reason."""
        text = f"You are no longer in the room: {reason}."
        return cls({"code": "not_allowed", "key": "not_in_a_room", "reason": reason, "message": text})


class ClosedError(ConnectionError):
    """The connection has ended. `Client.reconnect` resumes it."""

    def __init__(self, code: int | None) -> None:
        super().__init__(f"The connection closed with code {code}.")
        self.code = code
