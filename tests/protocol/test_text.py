import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from impatience.protocol.text import numbered, tidy, tidy_name
from tests.support.races import lobby, racer

ZWSP, ZWNJ, ZWJ = "\u200b", "\u200c", "\u200d"
FAMILY = ZWJ.join("👩👩👧👦")


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


# For each script, words that differ as little as real words do.
WORDS = {
    "Latin": ["Sıla", "Sila", "José", "Jose", "Marn", "Mam", "Ailie", "Allie"],
    "Vietnamese": ["Nguyễn", "Nguyên", "Nguye\u0323\u0302n"],
    "Yoruba": ["ọkọ", "ọkọ̀", "ọkọ́"],
    "Navajo": ["Dinékʼehjí", "ąą", "ą́ą́"],
    "Greek": ["Αθήνα", "Αθηνά", "ᾠδή"],
    "Cyrillic": ["мой", "мои", "все", "всё", "за́мок", "замо́к"],
    "Armenian": ["Անի", "Անին", "Բարև"],
    "Georgian": ["ნინო", "ნინა"],
    "Hebrew": ["סֵפֶר", "סַפָּר", "ספר", "שָּֽׁ֖ם", "יְרוּשָׁלַ\u034fִם", "שלום!\u200f"],
    "Arabic": ["عَلِمَ", "عَلَم", "عَلَّمَ", "\u0600١٢٣"],
    "Persian": [f"نامه{ZWNJ}ای", "نامهای", f"می{ZWNJ}خواهم", f"ه{ZWJ}.ش"],
    "Syriac": ["ܫܠܵܡܵܐ", "ܫܠܡܐ", "\u070fܝܗ"],
    "Thaana": ["ދިވެހި", "ދުވަހު"],
    "N'Ko": ["ߒߞߏ", "ߒߞߏ߫"],
    "Adlam": ["𞤆𞤵𞤤𞤢𞥄𞤪", "𞤆𞤵𞤤𞤢𞤪"],
    "Tifinagh": ["ⵜⴰⵎⴰⵣⵉⵖⵜ", "ⴰⵎⴰⵣⵉⵖ"],
    "Ethiopic": ["ሰላም", "ሰለም"],
    "Devanagari": ["मनु", "मन", "\u095bरा", "जरा", f"दर्{ZWJ}या", "दर्या"],
    "Bengali": ["জ\u09df", "জল", "জুল", f"র{ZWJ}্যাব"],
    "Gurmukhi": ["ਸਿੰਘ", "ਸਿੰਗ", "ਪੱਤਾ", "ਪਤਾ"],
    "Gujarati": ["કુલ", "કલ", "કૂલ"],
    "Odia": ["ଫୁଲ", "ଫଲ", "ଓଡ଼ିଆ"],
    "Tamil": ["கல்", "கல", "ஸ்ரீ"],
    "Telugu": ["కల", "కాలు", "కలు", f"ఆన్{ZWNJ}లైన్"],
    "Kannada": ["ಕಲಿ", "ಕಲೆ", f"ರಾಜ್{ZWNJ}ಕುಮಾರ್"],
    "Malayalam": [f"അവന്{ZWJ}", "അവന്", f"സദ്{ZWNJ}വാരം", "സദ്വാരം"],
    "Sinhala": [f"ශ්{ZWJ}රී ලංකා", "මල", "මල්"],
    "Thai": ["ปู", "ปี", "ปู่", "น้ำ", f"สวัสดี{ZWSP}ครับ"],
    "Lao": ["ປູ", "ປີ", "ປູ່"],
    "Tibetan": ["བསྒྲུབས", "བསྒྲབས", "ཧྐྵྨླྺྼྻྂ", "ཧཱུྃ"],
    "Burmese": ["လျှော့", "လျှော်", "လွှို့", "မြွှော့်", "ကျော်စွာမြင့်မောင်မောင်ကျော်ဇောလွင်ဦး"],
    "Khmer": ["ស្ត្រី", "ខ្ញុំ", "ពី", "ពូ", f"សួស្តី{ZWSP}អ្នក"],
    "Javanese": ["ꦗꦮ", "ꦗꦶꦮ"],
    "Mongolian": ["ᠮᠣᠩᠭᠣᠯ\u202fᠤᠨ", "ᠬᠠᠷ\u180eᠠ", "ᠬᠠᠷᠠ", "ᠡᠳ\u180b", "ᠡᠳ"],
    "Han": ["山田\u3000太郎", "葛\U000e0100城", "\ufa19田", "𠮷田", "吉田"],
    "Kana": ["かき", "かぎ", "ｶｷ"],
    "Hangul": ["민수", "민서", "ㅋㅋㅋ", "\u1112\u1161\u11ab"],
    "Cherokee": ["ᏣᎳᎩ", "ᎣᏏᏲ"],
    "Inuktitut": ["ᐃᓄᒃ", "ᐃᓄᐃᑦ"],
    "Braille": ["⠓⠊\u2800⠁⠙⠁"],
    "emoji": [
        FAMILY,
        "👩👩👧👦",
        "👍🏽",
        "👍🏿",
        "1\ufe0f\u20e3",
        f"🏳\ufe0f{ZWJ}🌈",
        "🇯🇵",
        flag("gbeng"),
        flag("gbsct"),
    ],
}


@pytest.mark.parametrize("script", WORDS)
def test_real_words_are_unchanged_and_are_different_names(script):
    words = WORDS[script]
    for index, word in enumerate(words):
        assert tidy_name(word) == word
        assert numbered(word, words[:index]) == word
    assert tidy(" ".join(words)) == " ".join(words)


async def test_they_reach_the_other_players_unchanged(server):
    (ada,) = await lobby(server, 1)
    for name in (*WORDS["Thai"][:2], WORDS["Burmese"][-1], WORDS["Mongolian"][1], WORDS["Bengali"][0]):
        guest = await server.client(name)
        assert racer(await guest.join(ada.room["code"]), guest)["name"] == name
        await guest.send("chat", text=name)
        assert (await ada.receive("chat", player=guest.player))["text"] == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", "ADA"),
        ("Ada", "Ａｄａ"),
        ("Ada", "𝐀𝐝𝐚"),
        ("Ada", f"A{ZWNJ}d{ZWJ}a\ufe0f"),
        ("Ada", "A\u200ada"),
        ("Ada", "\u0410da"),
        ("Ada", "\u0391da"),
        ("Ada", "\u0430d\u0430"),
        ("Tom", "\u0422om"),
        ("Zoë", "Zo\u0451"),
        ("José", "Jose\u0301"),
        ("José", f"Jose{ZWJ}\u0301"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("জ\u09df", "জয\u09bc"),
        ("한", "\u1112\u1161\u11ab"),
        ("カキ", "ｶｷ"),
        ("葛城", "葛\U000e0100城"),
        ("❤", "❤\ufe0f"),
        ("😀", f"{ZWJ}😀"),
        ("دارا", f"دا{ZWNJ}را\u200f"),
        ("கல்", f"கல்{ZWNJ}"),
        ("สวัสดีครับ", f"สวัสดี{ZWSP}ครับ"),
    ],
)
def test_names_that_read_the_same_are_numbered(first, second):
    assert numbered(tidy_name(second), [first]) == f"{tidy_name(second)} (2)"
    assert numbered(first, [tidy_name(second)]) == f"{first} (2)"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ก" + "\u0e49" * 40, "ก" + "\u0e49" * 4),
        ("x" + "".join(map(chr, range(0x300, 0x330))), "x\u0300\u0301\u0302\u0303"),
        ("x" + f"\u0301{ZWJ}" * 40, "x" + f"\u0301{ZWJ}" * 3 + "\u0301"),
        ("\u0301\u0301Ada", "Ada"),
        ("\u2067ليلى\u202e", "ليلى"),
        (f"\u200eA{ZWSP}d\u00ada\u2060", "Ada"),
        ("Ada" + flag("secret")[1:], "Ada"),
        ("a\u2028b\x85c\r\nd", "a b c d"),
        (f"a {ZWJ} \u3000 b\u2800", "a b"),
    ],
)
def test_what_could_hide_or_spill_is_taken_out(typed, shown):
    assert tidy(typed) == shown


@pytest.mark.parametrize(
    "blank", [*"\u3164\u2800\u115f\uffa0\ufe0f\u034f\u17b4\u180e\u200f\ufffc\u0301\u093e\u3000"]
)
def test_a_name_with_nothing_to_see_is_blank(blank):
    assert tidy_name(blank) == tidy_name(f"{blank} {blank * 9}") == ""


@pytest.mark.parametrize(
    ("grapheme", "kept"), [("🇯🇵", 32), ("ปู่", 32), ("e\u0301", 32), ("श्री", 32), (FAMILY, 22)]
)
def test_a_long_name_is_cut_between_graphemes(grapheme, kept):
    assert tidy_name(grapheme * 50) == grapheme * kept


AWKWARD = st.sampled_from(
    [*f"a ป្ᠠب🏴😀\n{ZWSP}{ZWNJ}{ZWJ}\u0301\u0e49\u0600\u180e\u200f\u202e\ufe0f\u2800", flag("gbeng")]
)


@settings(max_examples=500)
@given(st.lists(AWKWARD | st.characters(), max_size=60).map("".join))
def test_any_text_becomes_one_visible_line_that_is_safe_beside_others(typed):
    for shown in (tidy(typed), tidy_name(typed)):
        assert len(shown.splitlines()) <= 1
        assert shown == shown.strip()
        assert not {unicodedata.bidirectional(char) for char in shown} & {
            "LRO",
            "RLO",
            "LRE",
            "RLE",
            "LRI",
            "RLI",
            "FSI",
            "PDF",
            "PDI",
        }
        assert not regex.search(r"^\p{Mark}|\p{Control}|[^\P{Mark}\p{DI}]{9}", shown)
        assert not shown or regex.search(r"[^\p{Mark}\p{DI}\s]", shown)
    assert len(regex.findall(r"\X", tidy_name(typed))) <= 32
