"""Room codes, and the other random names that the server hands out."""

import re
import secrets

# No vowels, so no words, and only one of each look-alike such as 5 and S.
_ALPHABET = "23456789CDFGHJKMNPQRTVWXY"

ROOM_CODE_LENGTH = 6
WATCH_CODE_LENGTH = 8
LEAGUE_CODE_LENGTH = 10
ATTEMPT_CODE_LENGTH = 12


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def parse_code(text: str) -> str | None:
    """The code in what a person typed or pasted, if it could be one."""
    link = re.search(r"/[a-z]/([^/?#\s]+)", text, re.IGNORECASE)
    code = re.sub(r"[\W_]", "", link[1] if link else text).upper()
    return code if re.fullmatch(r"[0-9A-Z]{6,16}", code) else None


def new_id() -> str:
    """The public id of a player, a race or a chat line."""
    return secrets.token_hex(8)


def is_id(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{16}", text) is not None
