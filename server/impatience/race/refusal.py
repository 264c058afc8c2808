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
JoinObstacle = Literal["started", "locked", "removed", "solo"]


class RefusedError(Exception):
    """A request that changes nothing. Its message is a sentence for the player."""

    def __init__(self, code: ErrorCode, message: str, reason: JoinObstacle | None = None) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.reason = reason


def require(condition: object, message: str, reason: JoinObstacle | None = None) -> None:
    if not condition:
        raise RefusedError("not_allowed", message, reason)
