"""Players' own words: names and chat."""

import re
import unicodedata
from itertools import count, groupby
from random import Random

from impatience.rooms.model.state import Room

MAX_NAME = 32
FORMER_PLAYER = "Former player"
"""Stands for someone whose identity was deleted, or has expired."""

# Emoji and several scripts need the joiners, and flags need the tag characters.
_USEFUL_FORMATS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_MAX_STACKED_MARKS = 4

_MOODS = "Amber Bold Brisk Calm Clever Eager Gentle Jolly Keen Lucky Merry Nimble Plucky Quick Sunny Witty"
_ANIMALS = "Badger Crane Falcon Finch Fox Gecko Hare Heron Ibis Lynx Marten Otter Owl Puffin Robin Wren"


def tidy(text: str) -> str:
    """One line of visible text, without the controls that could spill into whatever is shown beside it."""
    kept = "".join(filter(_is_harmless, unicodedata.normalize("NFC", " ".join(text.split()))))
    kept = "".join(
        "".join(chars)[: _MAX_STACKED_MARKS if is_mark else None]
        for is_mark, chars in groupby(kept, lambda char: unicodedata.category(char).startswith("M"))
    )
    return " ".join(kept.split()) if _skeleton(kept) else ""


def tidy_name(text: str) -> str:
    return tidy(tidy(text)[:MAX_NAME])


def generated_name(player: str) -> str:
    pick = Random(player).choice
    return f"{pick(_MOODS.split())} {pick(_ANIMALS.split())}"


def distinct_name(room: Room, player: str, name: str) -> str:
    """`name`, numbered if someone else in the room already reads the same."""
    taken = {who: run.name for who, run in room.race.runs.items()}
    taken |= {who: seat.name for who, seat in room.seats.items()}
    return numbered(name, [other for who, other in taken.items() if who != player])


def numbered(name: str, others: list[str]) -> str:
    names = set(map(_skeleton, others))
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if _skeleton(candidate) not in names)


def _is_harmless(char: str) -> bool:
    hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs") or char in _BLANK_LETTERS
    return not hidden or bool(_USEFUL_FORMATS.match(char))


def _skeleton(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in folded if unicodedata.category(char) not in ("Cf", "Mn", "Zs"))
