import math
import pickle
from random import Random

import pytest

from impatience.engine import DRAW, Game
from impatience.solver import Solution, solve
from impatience.solver import last_win as searching
from impatience.solver.budget import UNLIMITED
from impatience.solver.last_win import LastWin, last_win
from tests.solver.games import played, ticks, wander
from tests.support.cases import win


def review(variant, seed, moves):
    return last_win(played(Game.from_seed(variant, seed), moves), UNLIMITED)


def verdict(game):
    return solve(game, math.inf).verdict


def test_big_forty_names_the_very_move_that_lost():
    blunders = 0
    for number in range(60):
        seed = f"review-{number}"
        start = Game.from_seed("big-forty", seed)
        moves = wander(start, 60, Random(number)).history
        result = review("big-forty", seed, list(map(str, moves)))
        if result.winnable_until is None:
            assert (result, verdict(start)) == (LastWin(None, None, None, proved=True), "lost")
            continue
        last = played(start, moves[: result.winnable_until])
        assert played(last, result.line).status == "won"
        if result.blunder:
            assert (result.blunder, result.proved) == (moves[result.winnable_until], True)
            assert verdict(played(last, [result.blunder])) == "lost"
            blunders += 1
    assert blunders >= 10


@pytest.mark.parametrize("variant", ["big-forty", "forty-thieves-4"])
def test_a_won_game_has_no_blunder(variant):
    case = win(variant)
    assert review(variant, case["seed"], case["moves"]) == LastWin(len(case["moves"]), (), None, False)


@pytest.mark.parametrize("moves", [0, 30])
def test_a_game_given_up_too_soon_gets_the_rest_of_a_win(moves):
    case = win("big-forty")
    result = review("big-forty", case["seed"], case["moves"][:moves])
    assert (result.winnable_until, result.blunder, result.proved) == (moves, None, False)
    start = Game.from_seed("big-forty", case["seed"])
    assert played(start, [*case["moves"][:moves], *result.line]).status == "won"
    assert pickle.loads(pickle.dumps(result)) == result


def test_with_several_decks_a_line_is_found_within_the_budget():
    case, budget = win("forty-thieves-4"), ticks(600)
    start = Game.from_seed(case["variant"], case["seed"])
    game = played(start, [DRAW] * start.stock_left)
    result = last_win(game, budget)
    assert budget.clock() < 700
    assert result.blunder == DRAW
    assert played(start, [*game.history[: result.winnable_until], *result.line]).status == "won"


def test_nothing_is_claimed_when_there_is_no_time():
    assert last_win(played(Game.from_seed("forty-thieves-4", "1"), ["draw"]), ticks(0)) == LastWin(
        None, None, None, proved=False
    )


def test_a_harmless_move_is_not_blamed_when_the_solver_falls_short(monkeypatch):
    start = Game.from_seed("big-forty", "win-0")
    line = solve(start, math.inf).moves
    game = played(start, line[:40])
    shuffle = next(
        move
        for move in game.legal_moves()
        if min(move.source, move.target) >= 0 and len(game.tableau[move.source]) == move.count
    )
    game.push(shuffle)

    def only_from_the_deal(game, budget):
        budget.clock()
        return Solution("unknown", None) if game.history else Solution("won", line)

    monkeypatch.setattr(searching, "solve_within", only_from_the_deal)
    result = last_win(game, ticks(1000))
    assert (result.winnable_until, result.blunder) == (41, None)
    assert played(game, result.line).status == "won"
