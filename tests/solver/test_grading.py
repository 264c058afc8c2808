import math
from itertools import count, islice
from random import Random

import pytest

from bench import careless
from impatience.engine import VARIANTS, Game, NotationError
from impatience.solver import solve
from impatience.solver.forty_thieves.searcher import FortyThievesSearcher
from impatience.solver.grading import grade_seed
from impatience.solver.levels import GRADES
from impatience.solver.steps import as_moves
from tests.solver.games import bot_game

PLAIN = ("easy", "medium", "hard")
SEEDS = [f"grade-{number}" for number in range(150)]


@pytest.fixture(scope="module")
def grades():
    return {seed: grade_seed("big-forty", seed, PLAIN) for seed in SEEDS}


def test_only_winnable_deals_get_a_grade(grades):
    assert set(grades.values()) == {None, *PLAIN}
    for seed in filter(grades.get, SEEDS):
        assert solve(Game.from_seed("big-forty", seed), math.inf).verdict == "won"


@pytest.mark.parametrize("wanted", [[], ["easy"], ["medium"], ["hard"], ["easy", "hard"]], ids=str)
def test_what_is_wanted_filters_a_grade_and_never_changes_it(grades, wanted):
    for seed in SEEDS[:40]:
        assert grade_seed("big-forty", seed, wanted) == (grades[seed] if grades[seed] in wanted else None)


def test_a_bot_wins_more_of_the_easier_deals(grades):
    def share(grade):
        seeds = [seed for seed in SEEDS if grades[seed] == grade]
        return sum(bot_game("big-forty", seed, "casual").status == "won" for seed in seeds) / len(seeds)

    assert share("easy") > share("medium") > share("hard")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("grade", PLAIN)
def test_every_game_has_every_grade(variant, grade):
    assert any(grade_seed(variant, seed, [grade]) for seed in SEEDS)


@pytest.mark.parametrize(
    ("variant", "deals"),
    [
        ("big-forty", 10),
        ("forty-thieves", 4),
        ("forty-thieves-4", 3),
        ("freecell", 3),
        ("klondike", 3),
        ("klondike-3", 3),
    ],
)
def test_care_wins_a_contest_and_carelessness_loses_it(variant, deals):
    seeds = (f"contest-{number}" for number in count())
    contests = list(islice((seed for seed in seeds if grade_seed(variant, seed, ["contest"])), deals))
    careful = [bot_game(variant, seed, "sharp") for seed in contests]
    rushed = [Game.from_seed(variant, seed) for seed in contests]
    for game in rushed:
        careless.play(game, Random(0))
    assert sum(game.status != "won" for game in careful) <= deals // 3
    assert sum(game.status == "won" for game in rushed) <= deals // 3
    assert grade_seed(variant, contests[0], GRADES) == "contest"


def test_a_win_that_the_engine_rejects_earns_no_grade(grades, monkeypatch):
    monkeypatch.setattr(FortyThievesSearcher, "spell", lambda self, game, steps, budget: as_moves(steps[:-1]))
    assert grade_seed("big-forty", next(filter(grades.get, SEEDS)), GRADES) is None


def test_an_unknown_game_is_named():
    with pytest.raises(NotationError, match="spider"):
        grade_seed("spider", "1", GRADES)
