"""Undo, the end of a run, and places."""

import pytest

from impatience.protocol.refusals import RefusedError
from impatience.rooms.model import commands
from impatience.rooms.model.standings import places
from tests.support.cases import load, win
from tests.support.simulation import Simulation

LOST = next(
    case for case in load("positions") if case["expect"]["status"] == "lost" and case["moves"][-1] == "draw"
)


def test_safe_undo_goes_back_to_the_latest_draw_and_no_further():
    race = Simulation(undo="safe").start()
    race.act("a", "t2>f", "draw", "t3>t2x2 t3>t0", "undo")
    assert list(map(str, race.run("a").game.history)) == ["t2>f", "draw"]
    for action, explanation in (("undo", "A draw cannot be undone"), ("restart", "does not allow a restart")):
        with pytest.raises(RefusedError, match=explanation):
            race.act("a", action)


def test_free_undo_takes_back_draws_too():
    race = Simulation(undo="free").start()
    race.act("a", "t2>f", "draw", "undo", "undo")
    assert race.run("a").game.history == []
    with pytest.raises(RefusedError, match="nothing to undo"):
        race.act("a", "undo")


def test_undo_can_be_switched_off():
    race = Simulation(undo="none").start()
    with pytest.raises(RefusedError, match="switched off"):
        race.act("a", "t2>f", "undo")


@pytest.mark.parametrize(("undo", "status"), [("free", "playing"), ("safe", "lost"), ("none", "lost")])
def test_a_lost_game_ends_the_run_only_if_nothing_can_be_taken_back(undo, status):
    race = Simulation(variant=LOST["variant"], seed=LOST["seed"], undo=undo).start()
    race.act("a", *LOST["moves"])
    assert race.run("a").status == status
    race.do(commands.finish, "a", "race")
    assert race.run("a").status == "lost"


def test_winners_come_first_then_the_most_ever_home_then_the_soonest_and_ties_share():
    moves = win("big-forty")["moves"]
    race = Simulation(players="abcdef", undo="free").start()
    race.wait(10)
    race.act("e", moves[0])
    race.act("f", moves[0])
    race.wait(10)
    race.act("d", moves[0])
    race.act("c", *moves[:5], "restart")
    race.act("b", *moves)
    race.wait(1)
    race.act("a", *moves)
    race.act("e", "undo", moves[0])
    assert places(race.room) == {"b": 1, "a": 2, "c": 3, "e": 4, "f": 4, "d": 6}
    assert race.run("c").curve() == [(20, 1), (20, 2), (20, 0)]


def test_a_curve_is_the_same_however_often_it_was_asked_for():
    asked, left_alone = (Simulation(undo="free").start() for _ in range(2))
    for action in ("draw", "t2>f", "draw", "undo", "undo", "draw", "t2>f", "restart"):
        for race in (asked, left_alone):
            race.wait(10)
            race.act("a", action)
        asked.run("a").curve()
    assert asked.run("a").curve() == left_alone.run("a").curve() == [(20, 1), (50, 0), (70, 1), (80, 0)]


def test_a_curve_stays_small_and_ends_where_the_player_stands():
    race = Simulation(undo="free").start()
    race.act("a", "draw", *["t2>f", "undo"] * 2000, "t2>f", "draw")
    curve = race.run("a").curve()
    assert 200 < len(curve) <= 400
    assert curve[-1] == (0, 1)
