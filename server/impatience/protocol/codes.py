"""Room codes, and the other random names that the server hands out."""

import secrets
import unicodedata
from urllib.parse import unquote

import regex

# No vowels, so no words, and only one of each look-alike such as 5 and S.
_ALPHABET = "23456789CDFGHJKMNPQRTVWXY"

ROOM_CODE_LENGTH = 6
WATCH_CODE_LENGTH = 8
TOURNAMENT_CODE_LENGTH = 9
LEAGUE_CODE_LENGTH = 10
RESERVED_CODE_LENGTH = 12
"""For a room whose seats are reserved. Nobody types it, and it is too long to be taken by chance."""
_LENGTHS = (
    ROOM_CODE_LENGTH,
    WATCH_CODE_LENGTH,
    TOURNAMENT_CODE_LENGTH,
    LEAGUE_CODE_LENGTH,
    RESERVED_CODE_LENGTH,
)

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_DIGIT = regex.compile(r"\p{Decimal_Number}")
# With a Japanese keyboard, the dash key types the long vowel mark.
_SEPARATOR = regex.compile(r"[^\p{Letter}\p{Number}]|ー")
_WORD = r"[0-9A-Z]{6,}|[0-9A-Z]+(?:[\p{Dash}_.][0-9A-Z]+)*"
_IN_LINK = regex.compile(rf"/(?:[A-Z]|OVERLAY)/({_WORD})")
_IN_SENTENCE = regex.compile(_WORD)


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def parse_code(text: str) -> str | None:
    """The code in what a person typed or pasted: the first link's, or all of the text, or one word of it.

    tests/cases/codes.jsonl holds this and the browser's net/codes.js to the same answers.
    """
    text = _plain(text)
    if found := _codes_among(_IN_LINK.findall(text)) or _codes_among([text]):
        return found[0]
    words = set(_codes_among(_IN_SENTENCE.findall(text)))
    return words.pop() if len(words) == 1 else None


def compact(text: str) -> str:
    """A code as it was typed, in capitals and with nothing between its characters."""
    return _SEPARATOR.sub("", _plain(text))


def new_id() -> str:
    """The public id of a player, a race or a chat line."""
    return secrets.token_hex(8)


def is_id(text: str) -> bool:
    return regex.fullmatch(r"[0-9a-f]{16}", text) is not None


def _plain(text: str) -> str:
    """In capitals, without what keyboards, chat apps and address bars add."""
    # An escaped space is inside a link, where a real one would end it.
    text = unicodedata.normalize("NFKC", unquote(text.replace("%20", "-")))
    return _DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], "?")), _INVISIBLE.sub("", text)).upper()


def _codes_among(texts: list[str]) -> list[str]:
    joined = (_SEPARATOR.sub("", text) for text in texts)
    return [code for code in joined if len(code) in _LENGTHS and set(code) <= set(_ALPHABET)]
