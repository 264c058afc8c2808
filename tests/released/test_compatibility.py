"""The comparison that the other tests rest on can fail."""

import pytest

from tests.released.compatibility import losses

RELEASED = {"players": [{"home": 1, "place": None}]}


def test_a_later_answer_may_add_fields():
    assert losses(RELEASED, {"players": [{"home": 1, "place": None, "best": 1}], "reply_to": 7}) == []


@pytest.mark.parametrize(
    ("players", "where"),
    [
        ([{"home": 1}], "/players/0/place is gone"),
        ([{"home": 2, "place": None}], "/players/0/home was 1"),
        ([{"home": True, "place": None}], "/players/0/home was 1"),
        ([], "/players was"),
        (None, "/players was"),
    ],
)
def test_a_dropped_or_changed_field_is_named(players, where):
    (line,) = losses(RELEASED, {"players": players})
    assert line.startswith(where)
