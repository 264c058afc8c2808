from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    text: str
    """What was found, and the remedy unless all is well."""
