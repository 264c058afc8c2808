import pytest

from impatience.protocol.text import tidy, tidy_name
from impatience.rooms.model import commands
from tests.support.simulation import Simulation


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Ada \n\t Lovelace ", "Ada Lovelace"),
        ("<b>Ada</b>", "<b>Ada</b>"),
        ("\u202eadA\x00\x1b", "adA"),
        ("👩\u200d👩\u200d👧 ليلى", "👩\u200d👩\u200d👧 ليلى"),
        ("x" + "\u0334" * 50, "x" + "\u0334" * 4),
        ("\u3164\u200b\u200d", ""),
    ],
)
def test_text_is_kept_but_cannot_spill(typed, shown):
    assert tidy(typed) == shown


def test_a_long_name_is_cut():
    assert tidy_name("x" * 31 + " y" * 100) == "x" * 31


def test_names_that_read_the_same_are_numbered_and_stay_so():
    race = Simulation(players=["Ada"])
    for player, name in (("b", "ada"), ("c", "Ａda\u200d"), ("b", "ada")):
        race.do(commands.join, player, name, next_race=False)
    assert [seat.name for seat in race.room.seats.values()] == ["Ada", "ada (2)", "Ａda\u200d (3)"]
