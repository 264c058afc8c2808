"""Players' own words, names and chat, made safe to show to others."""

import re
import unicodedata
from itertools import count, groupby

MAX_NAME = 32

# Emoji and several scripts need the joiners, and flags need the tag characters.
_USEFUL_FORMATS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_MAX_STACKED_MARKS = 4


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


def numbered(name: str, others: list[str]) -> str:
    """`name`, or "name (2)" and so on if one of the others reads the same."""
    names = set(map(_skeleton, others))
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if _skeleton(candidate) not in names)


def _is_harmless(char: str) -> bool:
    hidden = unicodedata.category(char) in ("Cc", "Cf", "Cs") or char in _BLANK_LETTERS
    return not hidden or bool(_USEFUL_FORMATS.match(char))


def _skeleton(text: str) -> str:
    """What is left of a text without its letter case, accents and spacing."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in folded if unicodedata.category(char) not in ("Cf", "Mn", "Zs"))
