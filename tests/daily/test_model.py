"""The calendar, streaks, scores and the too-fast rule."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impatience.daily.model import calendar
from impatience.daily.model.calendar import Month
from impatience.daily.model.scores import Result, bands, percentile
from impatience.engine import VARIANTS, Game
from impatience.protocol.refusals import RefusedError
from impatience.protocol.terms import Streak
from impatience.races.pace import too_fast
from impatience.races.run import Run
from impatience.runtime.config import Config
from impatience.solver.levels import GRADES
from tests.support.cases import of_every_game
from tests.support.daily import MONDAY

results = st.builds(Result, st.integers(0, 208), st.integers(0, 3_600_000))


def test_a_day_runs_from_midnight_to_midnight_in_utc():
    assert calendar.opens_at(date(2027, 1, 1)) == 1_798_761_600_000
    assert calendar.day_at(calendar.closes_at(MONDAY) - 1) == MONDAY
    assert calendar.day_at(calendar.closes_at(MONDAY)) == MONDAY + timedelta(1)
    assert calendar.closes_at(Month(2026, 12)) == calendar.opens_at(date(2027, 1, 1))
    assert calendar.closes_at(Month(2028, 2)) == calendar.closes_at(date(2028, 2, 29))


def test_deals_get_harder_through_the_week():
    week = [GRADES.index(calendar.grade_on(MONDAY + timedelta(number))) for number in range(7)]
    assert week == sorted(week)
    assert {GRADES[index] for index in week} == {"easy", "medium", "hard"}


@pytest.mark.parametrize(
    ("text", "period"), [(None, MONDAY), (" 2046-1-7 ", date(2046, 1, 7)), ("2046-01", Month(2046, 1))]
)
def test_periods_are_read(text, period):
    assert calendar.parse_period(text, calendar.opens_at(MONDAY)) == period


@pytest.mark.parametrize("text", ["", "monday", "2045-02-30", "2045-13", "0000-01", "2046-01-09", "9999-12"])
def test_a_period_must_be_real_and_have_begun(text):
    with pytest.raises(RefusedError):
        calendar.parse_period(text, calendar.closes_at(MONDAY) - 1)


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0], (1, 1)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 1, 3, 4, 5], (2, 3))],
)
def test_a_streak_ends_with_a_missed_day(days_ago, streak):
    assert calendar.streak_of([MONDAY - timedelta(ago) for ago in days_ago], MONDAY) == Streak(*streak)


@given(results, results)
def test_scores_order_as_a_race_does(one, other):
    assert (one.score < other.score) == ((-one.home, one.time_ms) < (-other.home, other.time_ms))


@given(st.lists(results, min_size=1, max_size=31) | st.just([Result(208, 3_600_000)] * 31))
def test_a_months_scores_add_up_exactly_as_floats(month):
    total = Result(sum(day.home for day in month), sum(day.time_ms for day in month), len(month))
    assert Result.of(int(sum(float(day.score) for day in month))) == total


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_result_falls_in_the_band_that_names_it(variant):
    for home in range(variant.cards + 1):
        for time_ms in (0, variant.time_limit * 100, variant.time_limit * 1000):
            band = [band for band in bands(variant) if band.best <= Result(home, time_ms).score][-1]
            assert band.home[0] <= home <= band.home[1]
            assert band.time_ms is None or band.time_ms[0] <= time_ms <= band.time_ms[1]


def test_percentiles():
    assert [percentile(place, 200) for place in (1, 2, 101, 200)] == [100, 99, 50, 0]


def verdict(case, pause_before, actions=None):
    run, ms = Run("Ada", None, "safe", Game.from_seed(case["variant"], case["seed"])), 0
    for action in actions or case["moves"]:
        ms += pause_before(action)
        run.apply(action, ms)
    run.end(ms)
    return too_fast(run, Config().fastest_action_ms)


@pytest.mark.parametrize("case", of_every_game("wins"), ids=lambda case: f"{case['variant']}-{case['seed']}")
def test_a_script_is_too_fast_and_a_fast_person_is_not(case):
    stretches = " ".join(case["moves"]).replace("draw", "|draw|").split("|")
    bundled = [stretch.strip() for stretch in stretches if stretch.strip()]
    assert "faster than a person" in verdict(case, lambda action: 20)
    assert verdict(case, lambda action: 20, bundled)
    # Eight actions a second without a pause, and auto-play taking no time at all.
    assert verdict(case, lambda action: 0 if action.endswith(">f") else 125) is None
    # With no draws, the bundle is the whole game in one action.
    assert (verdict(case, lambda action: 125, bundled) is None) == (len(bundled) > 1)
    # A stalled link delivers a whole game at once.
    pauses = iter([120_000])
    assert verdict(case, lambda action: next(pauses, 0)) is None
    assert verdict(case, lambda action: 0, case["moves"][:-1]) is None
