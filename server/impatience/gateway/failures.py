"""What a client is told when its request ends in an exception."""

import logging

from impatience.protocol.refusals import Refusal, RefusedError
from impatience.runtime.errors import StoreError

log = logging.getLogger(__name__)


def as_refusal(error: Exception) -> RefusedError:
    """Other errors' own words stay inside the server: they could hold a key or a seed."""
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, StoreError):
        return RefusedError(Refusal.STORAGE_DOWN)
    log.error("A request failed", exc_info=error)
    return RefusedError(Refusal.SERVER_FAULT)
