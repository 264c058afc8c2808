from typing import Literal

ErrorCode = Literal[
    "bad_message",
    "illegal_move",
    "out_of_order",
    "not_allowed",
    "no_such_room",
    "room_full",
    "not_found",
    "rate_limited",
    "unavailable",
]
Obstacle = Literal["started", "locked", "removed", "solo", "daily", "off", "racing"]
"""Why someone may not join or watch."""


class RefusedError(Exception):
    """A request that changes nothing. Its message is a sentence for the player."""

    def __init__(self, code: ErrorCode, message: str, reason: Obstacle | None = None) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.reason = reason


class ForgottenError(RefusedError):
    """The player deleted their data through another connection."""

    def __init__(self) -> None:
        super().__init__("not_allowed", "Your data has been deleted.")


def require(condition: object, message: str, reason: Obstacle | None = None) -> None:
    if not condition:
        raise RefusedError("not_allowed", message, reason)
