import math

import pytest

from impatience.engine import VARIANTS, Game, NotationError, Sight
from impatience.solver import grading, solve
from impatience.solver.bots import plan
from impatience.solver.grading import grade_seed
from impatience.solver.levels import GRADES
from tests.solver.games import played

SEEDS = [f"grade-{number}" for number in range(150)]


@pytest.fixture(scope="module")
def grades():
    return {seed: grade_seed("big-forty", seed, GRADES) for seed in SEEDS}


def test_only_winnable_deals_get_a_grade(grades):
    assert set(grades.values()) == {None, *GRADES}
    for seed in filter(grades.get, SEEDS):
        assert solve(Game.from_seed("big-forty", seed), math.inf).verdict == "won"


@pytest.mark.parametrize("wanted", [[], ["easy"], ["medium"], ["hard"], ["easy", "hard"]], ids=str)
def test_what_is_wanted_filters_a_grade_and_never_changes_it(grades, wanted):
    for seed in SEEDS[:40]:
        assert grade_seed("big-forty", seed, wanted) == (grades[seed] if grades[seed] in wanted else None)


def test_a_bot_wins_more_of_the_easier_deals(grades):
    def bot_wins(seed):
        game = Game.from_seed("big-forty", seed)
        while moves := plan(Sight.of(game), "casual", f"{seed}:{len(game.history)}"):
            game = played(game, moves)
        return game.status == "won"

    results = {grade: [bot_wins(seed) for seed in SEEDS if grades[seed] == grade] for grade in GRADES}
    easy, medium, _, hard = (sum(results[grade]) / len(results[grade]) for grade in GRADES)
    assert easy > medium > hard


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_game_has_graded_deals(variant):
    assert any(grade_seed(variant, seed, GRADES) for seed in SEEDS[:20])


def test_a_win_that_the_engine_rejects_earns_no_grade(grades, monkeypatch):
    monkeypatch.setattr(grading, "spell_out", lambda variant, start, steps: steps[:-1])
    assert grade_seed("big-forty", next(filter(grades.get, SEEDS)), GRADES) is None


def test_an_unknown_game_is_named():
    with pytest.raises(NotationError, match="klondike"):
        grade_seed("klondike", "1", GRADES)
