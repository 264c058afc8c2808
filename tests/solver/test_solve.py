import doctest
import math
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from impatience.engine import VARIANTS, Game, replay
from impatience.solver import Solution, solve
from impatience.solver.budget import UNLIMITED
from impatience.solver.forty_thieves import exact
from impatience.solver.solving import solve_within, winning_line
from tests.solver.games import SMALL, brute_force, endgame, played, ticks, wander
from tests.support.cases import load, win


def assert_verdict(game, expected):
    solution = solve(game, math.inf)
    assert solution.verdict == expected
    if expected == "won":
        assert played(game, solution.moves).status == "won"
    else:
        assert solution.moves is None


def test_big_forty_agrees_with_every_reference_verdict():
    for case in load("verdicts"):
        assert_verdict(replay(case).game, case["verdict"])


def test_big_forty_agrees_with_brute_force_in_the_middle_of_a_game():
    verdicts = Counter()
    for number in range(120):
        rng, game = Random(number), Game.from_seed("big-forty", f"middle-{number}")
        line = solve(game, math.inf).moves or ()
        game = wander(played(game, line[: rng.randrange(40)]), rng.randrange(5, 40), rng)
        if expected := brute_force(game, 600):
            assert_verdict(game, expected)
            verdicts[expected] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 10


@pytest.mark.parametrize("variant", SMALL, ids=lambda variant: variant.id)
def test_endgames_of_new_variants_agree_with_brute_force(variant):
    verdicts = Counter()
    for number in range(60):
        game = endgame(variant, number)
        if expected := brute_force(game, 1000):
            assert_verdict(game, expected)
            verdicts[expected] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 3


@pytest.mark.parametrize("variant", ["forty-thieves", "forty-thieves-4"])
def test_games_with_several_decks_are_won_from_the_deal(variant):
    games = [Game.from_seed(variant, f"fresh-{number}") for number in range(12)]
    solved = ((game, solve_within(game, ticks(100)).moves) for game in games)
    results = (played(game, moves).status for game, moves in solved if moves)
    assert list(islice(results, 2)) == ["won", "won"]


def test_a_game_in_play_is_solved_from_where_it_stands_and_left_alone():
    case = win("forty-thieves-4")
    game = played(Game.from_seed(case["variant"], case["seed"]), case["moves"][:-150])
    before = pickle.dumps(game)
    assert_verdict(game, "won")
    assert pickle.dumps(game) == before


@pytest.mark.parametrize("variant", ["big-forty", "forty-thieves-4"])
def test_a_won_game_needs_no_moves_and_no_time(variant):
    assert solve(replay(win(variant)).game, 0) == Solution("won", ())


@pytest.mark.parametrize("variant", VARIANTS)
def test_running_out_of_time_is_unknown(variant):
    assert solve(Game.from_seed(variant, "win-0"), 0) == Solution("unknown", None)


def test_running_out_of_room_is_unknown(monkeypatch):
    monkeypatch.setattr(exact, "MAX_POSITIONS", 2)
    assert solve(Game.from_seed("big-forty", "win-0"), math.inf) == Solution("unknown", None)


@pytest.mark.parametrize("allowed", [10, 50])
def test_the_search_stops_at_the_deadline(allowed):
    budget = ticks(allowed)
    assert solve_within(Game.from_seed("forty-thieves", "fresh-0"), budget) == Solution("unknown", None)
    assert allowed - 2 < budget.clock() < allowed + 20


def test_the_shortening_stops_at_the_deadline_with_a_line_that_wins():
    case = win("forty-thieves-4")
    game = played(Game.from_seed(case["variant"], case["seed"]), case["moves"][:-200])
    shortest = solve_within(game, UNLIMITED).moves
    for allowed in (100, 200, 500):
        budget = ticks(allowed)
        solution = solve_within(game, budget)
        assert budget.clock() < allowed + 20
        assert played(game, solution.moves).status == "won"
        assert len(solution.moves) > len(shortest)


@pytest.mark.parametrize("seconds", [-1, math.nan])
def test_a_senseless_budget_is_refused(seconds):
    with pytest.raises(ValueError, match="0 seconds or more"):
        solve(Game.from_seed("big-forty", "1"), seconds)


def test_a_line_that_does_not_win_is_never_handed_out():
    with pytest.raises(RuntimeError, match="does not win"):
        winning_line(Game.from_seed("big-forty", "win-0"), [], ticks(100))


def test_a_solution_crosses_processes():
    solution = solve(Game.from_seed("big-forty", "win-0"), math.inf)
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_the_example_in_the_docs_runs():
    page = Path(__file__).parents[2] / "docs/solver.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not hold a process to this limit.")
def test_it_solves_in_a_process_with_little_address_space():
    program = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from impatience.engine import Game
from impatience.solver import solve
print(solve(Game.from_seed("big-forty", "win-0"), 60).verdict)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "won\n"


def test_a_game_with_too_many_piles_is_refused_in_words():
    wide = replace(VARIANTS["forty-thieves"], piles=24, depth=2)
    assert solve(Game.from_seed(wide, "1"), 60).verdict == "won"
    with pytest.raises(ValueError, match="up to 24 piles"):
        solve(Game.from_seed(replace(wide, piles=25), "1"), 60)
