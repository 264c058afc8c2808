"""How places move ratings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impatience.ratings.model import Skill, after_race

skills = st.builds(Skill, mean=st.floats(500, 2500), deviation=st.floats(60, 300))


def moved(field, places):
    after = after_race(dict(enumerate(field)), dict(enumerate(places)))
    return [after[index].mean - skill.mean for index, skill in enumerate(field)]


@given(st.lists(skills, min_size=2, max_size=32))
def test_first_gains_and_last_loses(field):
    first, *_, last = moved(field, range(len(field)))
    assert first > 0 > last


@given(st.lists(skills, min_size=2, max_size=8), st.data())
def test_a_better_place_is_always_worth_more(field, data):
    ahead = data.draw(st.integers(0, len(field) - 2))
    places = list(range(len(field)))
    better = moved(field, places)[ahead]
    places[ahead : ahead + 2] = ahead + 1, ahead
    assert moved(field, places)[ahead] < better


@pytest.mark.parametrize("size", [2, 32, 256])
def test_a_race_weighs_the_same_at_any_size(size):
    changes = moved([Skill()] * size, range(size))
    assert (round(changes[0]), round(changes[-1]), round(sum(changes))) == (99, -99, 0)


def test_a_shared_place_is_a_draw():
    assert moved([Skill(), Skill()], [1, 1]) == [0, 0]
    stronger, weaker = moved([Skill(1800), Skill(1400)], [1, 1])
    assert stronger < 0 < weaker


def test_a_rating_settles_in_about_ten_races_and_never_stops_moving():
    field, provisional = {"a": Skill(), "b": Skill()}, []
    for number in range(200):
        field = after_race(field, {"a": number % 2, "b": 1 - number % 2})
        provisional.append(field["a"].provisional)
    assert provisional == [True] * 9 + [False] * 191
    assert round(moved([field["a"]] * 2, [1, 2])[0]) == 12
