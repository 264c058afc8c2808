"""Redis's failures, in words that are fit for a log."""

import re

from redis.exceptions import (
    NoPermissionError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)

FAILURES = (RedisError, RedisClusterException, OSError)

# Keys hold room codes, and a command's arguments hold seeds and names. Every key has a brace in it.
_QUOTED_COMMAND = re.compile(
    r"^Command # .* of pipeline caused error: |,? with args beginning with.*", re.DOTALL
)
_KEY = re.compile(r"\S*\{\S*")
_FORBIDDEN_IN_SCRIPT = re.compile(r"ACL failure|no permissions|user executing the script", re.IGNORECASE)


def cause_of(error: BaseException) -> str:
    words = _KEY.sub("<key>", _QUOTED_COMMAND.sub("", str(error))).partition("\n")[0]
    return words or ("no answer in time" if isinstance(error, TimeoutError) else type(error).__name__)


def is_refusal(error: BaseException) -> bool:
    """Whether Redis itself answered with this, and so is not away."""
    return isinstance(error, ResponseError) or bool(getattr(error, "status_code", None))


def remedy_for(error: BaseException | None, prefix: str) -> str | None:
    if isinstance(error, NoPermissionError) or _FORBIDDEN_IN_SCRIPT.search(str(error)):
        return f"Give its user this ACL rule: ~{prefix}:* &{prefix}:* +@all -@dangerous +info"
    if isinstance(error, ReadOnlyError):
        return "Give the address of the primary, not of a replica."
    if re.search("unknown (redis )?command", str(error), re.IGNORECASE):
        return "Use a Redis 7 or later that has scripts, streams and pub/sub."
    return None
