"""The rules of the games, with no I/O. `__all__` is the public API; docs/python.md describes it."""

from impatience.engine.bots import Bot
from impatience.engine.cards import Card, parse_card
from impatience.engine.deals import Deal, commitment, deal
from impatience.engine.errors import DealError, EngineError, IllegalMoveError, NotationError, RecordError
from impatience.engine.game import Game, Status
from impatience.engine.moves import DRAW, FOUNDATION, STOCK, WASTE, Move, parse_move
from impatience.engine.records import Replay, read_records, replay
from impatience.engine.sight import Sight
from impatience.engine.variants import VARIANTS, Variant, get_variant

__all__ = [
    "DRAW",
    "FOUNDATION",
    "STOCK",
    "VARIANTS",
    "WASTE",
    "Bot",
    "Card",
    "Deal",
    "DealError",
    "EngineError",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "RecordError",
    "Replay",
    "Sight",
    "Status",
    "Variant",
    "commitment",
    "deal",
    "get_variant",
    "parse_card",
    "parse_move",
    "read_records",
    "replay",
]
