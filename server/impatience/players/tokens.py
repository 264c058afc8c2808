"""The secret that proves who a player is: their id, a dot, and 192 random bits. Only its hash is stored."""

import hashlib
import hmac
import re
import secrets

from impatience.protocol.codes import is_id


def new_token(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(24)}"


def is_well_formed(token: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{16}\.[\w-]{32}", token, re.ASCII) is not None


def claimed_player(token: str) -> str | None:
    player = token.partition(".")[0]
    return player if is_id(player) else None


def digest(token: str) -> str:
    # With so many random bits, a fast hash is as safe as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()


def matches(token: str, stored_digest: str) -> bool:
    return hmac.compare_digest(stored_digest, digest(token))
