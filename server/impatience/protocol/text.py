"""Players' own words, names and chat, made safe to show to others.

Text in any script comes through as it was typed. It is not even normalised, since that respells Bengali and
Hindi and changes the kanji in some Japanese names. Only what could hide or spill is taken out.
"""

import string
import unicodedata
from functools import cache, lru_cache
from itertools import count

import regex

MAX_NAME = 32
"""In graphemes, which are what a reader takes for characters."""

_MAX_NAME_CODE_POINTS = 160
_MAX_CODE_POINTS_READ = 2000  # Bounds the work that one message can ask for.
_MAX_ANY_MARKS = 4  # On one letter, as in Unicode's security profile (UTS #39).
_MAX_OWN_MARKS = 8  # Tibetan, Burmese and pointed Hebrew go beyond four, with marks of their own.


def _pattern(source: str) -> regex.Pattern[str]:
    return regex.compile(source, regex.VERBOSE | regex.VERSION1)


_IGNORABLE = r"\p{Default_Ignorable_Code_Point}"
_SPACE = r"[\p{White_Space}\N{BRAILLE PATTERN BLANK}]"
_FLAG_TAGS = r"(?<=\N{WAVING BLACK FLAG}) [\U000e0030-\U000e007a]{3,7} \N{CANCEL TAG}"

_LINE_BREAK_OR_TAB = _pattern(r"[\p{White_Space}--\p{Space_Separator}]")
_SHAPELESS = _pattern(rf"""
    (?P<needed>
        {_FLAG_TAGS}
      | [\p{{Join_Control}}\p{{Variation_Selector}}\N{{COMBINING GRAPHEME JOINER}}]
      | (?<=\p{{Mongolian}}) \N{{MONGOLIAN VOWEL SEPARATOR}}
      | (?<=\p{{Line_Break=Complex_Context}}) \N{{ZERO WIDTH SPACE}}  # Parts words in Khmer and Thai
      | \p{{Prepended_Concatenation_Mark}} (?=[\p{{Letter}}\p{{Number}}])  # Spans what follows, in Arabic
    )
    | (?P<direction> [\N{{LEFT-TO-RIGHT MARK}}\N{{RIGHT-TO-LEFT MARK}}\N{{ARABIC LETTER MARK}}])
    | [\p{{Control}}\p{{Format}}\p{{Surrogate}}\p{{Noncharacter_Code_Point}}{_IGNORABLE}]
    | [\ufffc\U0001d159\U00013441\U00013442]  # Blanks that Unicode files as symbols or letters
""")
_RIGHT_TO_LEFT = _pattern(r"[\p{Letter}&&[\p{Bidi_Class=R}\p{Bidi_Class=AL}]]")
_ATTACHED = _pattern(rf"{_FLAG_TAGS} (*SKIP)(*FAIL) | [\p{{Mark}}{_IGNORABLE}]{{4,}}")
_INVISIBLE = _pattern(_IGNORABLE)
_OF_NO_SCRIPT = _pattern(r"\p{Script=Inherited}")
_SPACES = _pattern(rf"({_SPACE}) (?:{_IGNORABLE}* {_SPACE})+")
# A mark at the start would settle on whatever is shown before it.
_EDGES = _pattern(rf"^ (?: {_SPACE} | {_IGNORABLE}* [\p{{Mark}}{_SPACE}] )+ | {_SPACE} {_IGNORABLE}* $")
_VISIBLE = _pattern(rf"[^\p{{Mark}}{_SPACE}{_IGNORABLE}]")
_GREEK_OR_CYRILLIC = _pattern(r"[\p{Greek}\p{Cyrillic}]")
_GRAPHEME = _pattern(r"\X")

# Invisible characters count only where they change how their neighbours look (UAX #31, section 2.3).
_UNSEEN = _pattern(rf"""
    (?P<seen>
        (?<=[\p{{Joining_Type=D}}\p{{Joining_Type=L}}] \p{{Joining_Type=T}}*) \N{{ZERO WIDTH NON-JOINER}}
        (?=\p{{Joining_Type=T}}* [\p{{Joining_Type=D}}\p{{Joining_Type=R}}])
      | (?<=\p{{Canonical_Combining_Class=Virama}})
        (?: \N{{ZERO WIDTH JOINER}} | \N{{ZERO WIDTH NON-JOINER}} (?=\p{{Letter}}))
      | (?<=[\p{{Mongolian}}&&\p{{Letter}}]) [\p{{Mongolian}}&&{_IGNORABLE}]
      | (?<=\p{{Extended_Pictographic}} [\p{{Emoji_Modifier}}\p{{Variation_Selector}}]?)
        \N{{ZERO WIDTH JOINER}} (?=\p{{Extended_Pictographic}})
      | {_FLAG_TAGS}
    )
    | {_SPACE} | {_IGNORABLE}
""")


def tidy(text: str) -> str:
    """One line of visible text, with nothing that could spill into whatever is shown beside it."""
    text = _without_shapeless(_LINE_BREAK_OR_TAB.sub(" ", text[:_MAX_CODE_POINTS_READ]))
    text = _EDGES.sub("", _SPACES.sub(r"\1", text))
    return _ATTACHED.sub(lambda run: _thinned(run[0]), text) if _VISIBLE.search(text) else ""


def tidy_name(text: str) -> str:
    """Tidy, and cut between graphemes if it is too long."""
    text = tidy(text)
    ends = [grapheme.end() for grapheme in _GRAPHEME.finditer(text)][:MAX_NAME]
    return tidy(text[: max((end for end in ends if end <= _MAX_NAME_CODE_POINTS), default=0)])


def numbered(name: str, others: list[str]) -> str:
    """`name`, or "name (2)" and so on if one of the others reads the same."""
    taken = {reading for other in others for reading in _readings(other)}
    candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(candidate for candidate in candidates if taken.isdisjoint(_readings(candidate)))


def load_lookalikes() -> None:
    """Their table takes long to read, and no thread could do that without holding the event loop."""
    _latin_twin("\N{CYRILLIC SMALL LETTER A}")


def _without_shapeless(text: str) -> str:
    # A direction mark acts as a letter does, so unlike an override it cannot reach beyond its text.
    needs_direction = _RIGHT_TO_LEFT.search(text) is not None
    return _SHAPELESS.sub(
        lambda found: found[0] if found["needed"] or (found["direction"] and needs_direction) else "", text
    )


def _thinned(attached: str) -> str:
    """What hangs on one letter, without the heaps of marks that climb over the lines above and below."""
    kept, marks, invisibles = "", 0, 0
    for char in attached:
        if _INVISIBLE.match(char):
            invisibles += 1
            kept += char * (invisibles <= 3)
        elif marks < _MAX_ANY_MARKS or (
            marks < _MAX_OWN_MARKS and char not in kept and not _OF_NO_SCRIPT.match(char)
        ):
            kept, marks = kept + char, marks + 1
    return kept


@lru_cache(maxsize=4096)
def _readings(name: str) -> tuple[str, str]:
    """A name without its letter case, its spacing, and the differences that only a computer can see.

    There are two, since a letter may look Latin as a capital and not in lower case, or the other way round.
    """
    seen = unicodedata.normalize("NFKD", _UNSEEN.sub(lambda found: found["seen"] or "", name))
    return _as_latin(seen.casefold()), _as_latin(seen).casefold()


def _as_latin(text: str) -> str:
    return _GREEK_OR_CYRILLIC.sub(lambda letter: _latin_twin(letter[0]), text)


@cache
def _latin_twin(letter: str) -> str:
    """The plain Latin letter that looks like this one by Unicode's table (UTS #39), or else itself."""
    from confusable_homoglyphs.confusables import is_confusable  # A megabyte that only a server needs.

    twins = (twin["c"] for found in is_confusable(letter) or [] for twin in found["homoglyphs"])
    return next((twin for twin in twins if len(twin) == 1 and twin in string.ascii_letters), letter)
