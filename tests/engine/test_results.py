import pytest

from impatience.engine.results import Result, best_attempt, places, winners

WON = {"home": 52, "won": True}


def test_most_cards_home_then_who_had_them_first_and_equals_share_a_place():
    results = {"a": Result(8, 900), "b": Result(8, 700), "c": Result(8, 900), "d": Result(2, 1)}
    assert places(results | {"e": Result(time_ms=5000, **WON)}) == {"e": 1, "b": 2, "a": 3, "c": 3, "d": 5}


def test_a_removed_racer_is_placed_behind_everyone():
    assert places({"a": Result(40, 1, removed=True), "b": Result(0, 0)}) == {"a": 2, "b": 1}


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        ({}, []),
        ({"a": Result(time_ms=9, **WON)}, ["a"]),
        ({"a": Result(51, 9)}, []),
        ({"a": Result(1, 9), "b": Result(0, 0)}, ["a"]),
        ({"a": Result(1, 9), "b": Result(1, 9)}, ["a", "b"]),
        ({"a": Result(0, 0), "b": Result(0, 0)}, []),
        ({"a": Result(time_ms=9, **WON), "b": Result(time_ms=8, **WON)}, ["b"]),
        ({"a": Result(time_ms=9, removed=True, **WON)}, []),
        ({"a": Result(4, 9), "b": Result(9, 9, removed=True)}, []),
        ({"a": Result(4, 9), "b": Result(9, 9, removed=True), "c": Result(1, 9)}, ["a"]),
        ({"a": Result(1, 9), "bot": Result(0, 0, cut_short=True)}, []),
        ({"a": Result(1, 9), "bot": Result(5, 9, cut_short=True)}, ["bot"]),
        ({"a": Result(time_ms=9, **WON), "bot": Result(5, 9, cut_short=True)}, ["a"]),
    ],
)
def test_a_first_place_wins_only_if_it_was_earned(results, expected):
    assert winners(results) == expected


@pytest.mark.parametrize(
    ("actions", "moves"),
    [
        ("", ""),
        ("draw, t1>t2, undo", "draw"),
        ("draw, restart, t1>t2", "t1>t2"),
        ("t1>f, draw, t2>t3", "t1>f draw t2>t3"),
        ("draw, t1>f t2>f, draw, restart", "draw t1>f t2>f draw"),
        ("t1>f, t2>f, draw, undo, undo, t3>t4", "t1>f t2>f"),
        ("t1>f, undo, t2>f, draw", "t2>f draw"),
        ("t1>f, restart, t2>f, draw", "t1>f"),
        ("t1>f, restart, t2>f, t3>f, restart, t4>f", "t2>f t3>f"),
    ],
)
def test_the_best_attempt_is_the_one_that_first_had_the_most_cards_home(actions, moves):
    assert best_attempt(actions.split(", ") if actions else []) == moves.split()
