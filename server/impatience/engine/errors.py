"""What the engine raises. Every message is written for a player."""


class EngineError(ValueError):
    """The base of every error that the engine raises."""


class NotationError(EngineError):
    """Text that names no card, move or variant."""


class DealError(EngineError):
    """Cards or a seed that make no deal of the variant."""


class IllegalMoveError(EngineError):
    """A well-formed move that the rules forbid in this position."""


class RecordError(EngineError):
    """A game record, or a file of them, that cannot be understood."""


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to put in a message."""
    text = repr(value[:200] if isinstance(value, str) else value)
    return text if len(text) <= 40 else f"{text[:39]}…"
