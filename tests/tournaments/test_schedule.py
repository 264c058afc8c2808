"""The rules of a tournament, with no server."""

import itertools
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from impatience.protocol.refusals import RefusedError
from impatience.rooms.model.options import Options
from impatience.tournaments.model import commands, schedule
from impatience.tournaments.model.standings import scores, standings
from impatience.tournaments.model.state import Round, RoundRoom, Score, Tournament, Weekly
from tests.support.races import WIN
from tests.support.simulation import Simulation
from tests.support.tournaments import moves_to


def planned(entrants, **fields):
    tournament = Tournament("CODE", "Cup", "organiser", Options("big-forty", 600), 1, None, 0, None)
    return replace(tournament, entrants=dict.fromkeys(entrants, "in"), **fields)


def rooms():
    numbers = itertools.count()
    return lambda: (f"room {(number := next(numbers))}", f"race {number}")


@given(st.integers(2, 256))
def test_everyone_has_one_seat_in_rooms_of_even_size(count):
    players = [str(number) for number in range(count)]
    opened = schedule.open_round(commands.start(planned(players), 0), 1, "seed", 0, rooms())
    sizes = [len(room.players) for room in opened.rounds[0].rooms]
    assert [player for room in opened.rounds[0].rooms for player in room.players] == players
    assert (len(sizes), max(sizes) - min(sizes) <= 1) == (-(-count // 32), True)
    assert schedule.open_round(opened, 1, "another", 5, rooms()) == opened


def test_it_takes_256_and_a_removal_makes_room():
    full = planned(map(str, range(256)))
    with pytest.raises(RefusedError, match="full"):
        commands.enter(full, "late")
    assert commands.enter(commands.remove(full, "0"), "late").entrants["late"] == "in"


@given(st.lists(st.tuples(st.none() | st.integers(0, 3), st.integers(0, 1)), min_size=2, max_size=6))
def test_a_point_for_each_entrant_behind_and_none_without_a_move(plays):
    players = [str(number) for number in range(len(plays))]
    races = [Simulation(players[start::2], seed=WIN["seed"]).start() for start in (0, 1)]
    for index, (home, late) in enumerate(plays):
        race = races[index % 2]
        race.now = race.room.race.starts_at + 1000 + late
        race.act(players[index], *moves_to(home))
    merit = [(-1, 0) if home is None else (home, -late if home else 0) for home, late in plays]
    points = {score.player: score.points for score in scores([race.room.race for race in races], [])}
    assert points == {
        who: sum(other < own for other in merit) for who, own in zip(players, merit, strict=True)
    }


def test_standings_go_by_points_then_cards_then_time():
    results = {"a": (1, 9, 5), "b": (2, 1, 9), "c": (1, 9, 4), "d": (1, 10, 9), "e": (1, 9, 5)}
    scored = tuple(Score(who, 0, *figures, "finished") for who, figures in results.items())
    table = standings(planned(results, rounds=(Round(1, False, 0, (), None, scores=scored),)))
    assert [(each.place, each.player) for each in table] == [(1, "b"), (2, "d"), (3, "c"), (4, "a"), (4, "e")]


def test_scoring_and_settling_a_round_again_changes_nothing():
    opened = schedule.open_round(commands.start(planned("ab", planned_rounds=2), 0), 1, "seed", 0, rooms())
    scored = schedule.score_round(opened, 1, (Score("a", 1, 1, 1, 1, "finished"),), {})
    assert schedule.score_round(scored, 1, (), {}) == scored
    second = schedule.open_round(schedule.settle_round(scored, 1, 5), 2, "next", 5, rooms())
    assert schedule.settle_round(schedule.score_round(second, 1, (), {}), 1, 9) == second


def paris(*moment):
    return round(datetime(*moment, tzinfo=ZoneInfo("Europe/Paris")).timestamp() * 1000)


def test_a_weekly_one_keeps_its_local_time_and_skips_the_weeks_that_have_passed():
    friday = planned("", starts_at=paris(2046, 3, 23, 20), weekly=Weekly("Europe/Paris", "NEXT"))
    assert schedule.next_week(friday, paris(2046, 3, 23, 22), "AFTER").starts_at == paris(2046, 3, 30, 20)
    assert schedule.next_week(friday, paris(2046, 4, 1), "AFTER").starts_at == paris(2046, 4, 6, 20)


def test_a_weekly_one_stops_once_nobody_has_come_for_four_weeks():
    week, weeks = planned("", starts_at=1, weekly=Weekly("UTC", "NEXT")), 0
    while week:
        week, weeks = schedule.next_week(replace(week, ending="too_few"), 0, "AFTER"), weeks + 1
    assert weeks == 4


def test_a_stored_tournament_opens():
    stored = """{"code":"CODE","name":"Cup","organiser":"organiser","options":{"variant":"big-forty",
      "time_limit":600},"planned_rounds":1,"final":null,"interval":0,"starts_at":null,"club":"CLUB",
      "weekly":{"zone":"UTC","next_code":"NEXT","missed":1},"entrants":{"a":"in"},"is_announced":true,
      "started_at":1,"paused":true,"next_round_at":2,"ending":"played","is_closed":true,"is_wrapped_up":true,
      "rounds":[{"number":1,"is_final":false,"countdown_at":3,"rooms":[{"code":"R","race":"r","players":["a"]}],
        "seed":"s","time_called":true,"scores":[["a",1,2,3,4,"won"]],"rated_places":{"a":1}}]}"""
    score, room = Score("a", 1, 2, 3, 4, "won"), RoundRoom("R", "r", ("a",))
    assert TypeAdapter(Tournament).validate_json(stored) == planned(
        "a",
        club="CLUB",
        weekly=Weekly("UTC", "NEXT", 1),
        started_at=1,
        next_round_at=2,
        ending="played",
        rounds=(Round(1, False, 3, (room,), "s", True, (score,), {"a": 1}),),
        **dict.fromkeys(["is_announced", "paused", "is_closed", "is_wrapped_up"], True),
    )
