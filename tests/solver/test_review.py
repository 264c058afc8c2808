import pickle
from dataclasses import replace
from functools import cache
from itertools import count, islice, pairwise
from random import Random
from statistics import mean

import pytest

from impatience.engine import DRAW, Game, IllegalMoveError, Sight
from impatience.solver.budget import UNLIMITED
from impatience.solver.chances import estimate
from impatience.solver.forty_thieves.blind import BlindPlayer
from impatience.solver.forty_thieves.position import position_of
from impatience.solver.review import Review, review, review_within
from impatience.solver.skills import CAREFUL
from impatience.solver.smoothing import smooth
from tests.solver.games import bot_game, played, ticks
from tests.support.cases import win


@cache
def thrown_away():
    """Reviews of Big Forty deals that the casual bot lost and the sharp one won."""
    seeds = (f"thrown-{number}" for number in count())
    games = (
        bot_game("big-forty", seed, "casual")
        for seed in seeds
        if bot_game("big-forty", seed, "sharp").home == 52
    )
    return [
        (game, review_within(game, UNLIMITED))
        for game in islice((game for game in games if game.home < 52), 8)
    ]


def after(game, moves):
    return played(Game(game.deal), game.history[:moves])


def test_the_chart_runs_from_the_deal_to_the_end_of_a_lost_game():
    for game, result in thrown_away():
        moves = [point.moves for point in result.chances]
        assert moves == sorted(set(moves))
        assert (moves[0], moves[-1]) == (0, len(game.history))
        assert all(0 <= point.chance <= 1 for point in result.chances)
        assert result.chances[-1].chance == 0
        assert pickle.loads(pickle.dumps(result)) == result


def test_a_mistakes_better_moves_are_legal_and_win_more_in_other_shuffles():
    def wins(game):
        shuffled = (Sight.of(game).sample(number) for number in range(60))
        player = BlindPlayer(game.variant, CAREFUL, "another")
        return sum(
            player.play_out(position_of(played(other, [DRAW] if other.stock_left else []))) is not None
            for other in shuffled
        )

    found = [(game, mistake) for game, result in thrown_away() for mistake in result.mistakes]
    clear = [(game, mistake) for game, mistake in found if mistake.before - mistake.after > 0.3]
    assert len(clear) >= 4
    for game, mistake in clear:
        advised = played(after(game, mistake.moves), [move for move in mistake.better if move != DRAW])
        assert wins(advised) > wins(after(game, mistake.until))


def test_only_the_turn_that_holds_a_proved_blunder_is_called_proved():
    proved = [
        (result, mistake) for _, result in thrown_away() for mistake in result.mistakes if mistake.proved
    ]
    assert proved
    for result, mistake in proved:
        assert result.proved
        assert mistake.moves <= result.winnable_until <= mistake.until


def test_luck_is_always_a_draw():
    swings = [(game, swing) for game, result in thrown_away() for swing in result.luck]
    assert swings
    assert {game.history[swing.moves] for game, swing in swings} == {DRAW}


def test_the_order_of_the_cards_not_yet_drawn_makes_no_difference():
    game = after(bot_game("big-forty", "win-0", "casual"), 12)
    stock = game.deal.stock
    other = Game(replace(game.deal, stock=stock[: game.drawn] + stock[game.drawn :][::-1]))
    assert game.stock_left > 3
    assert estimate(game, UNLIMITED) == estimate(played(other, game.history), UNLIMITED)


def test_in_four_decks_drawing_past_every_move_is_found_out_within_the_budget():
    game, budget = (
        played(Game.from_seed("forty-thieves-4", win("forty-thieves-4")["seed"]), [DRAW] * 6),
        ticks(150),
    )
    result = estimate(game, budget)
    assert budget.clock() < 200
    assert result.chances[0].chance > result.chances[-1].chance
    assert result.mistakes
    assert all(mistake.moves == mistake.until and len(mistake.better) > 1 for mistake in result.mistakes)


def test_a_won_game_ends_at_certainty():
    case = win("big-forty")
    result = review("big-forty", case["seed"], case["moves"], 3600)
    assert (result.chances[-1].moves, result.chances[-1].chance) == (len(case["moves"]), 1)
    assert not any(mistake.proved for mistake in result.mistakes)


def test_a_game_with_no_moves_has_the_deals_own_chance():
    result = review("big-forty", "win-0", [], 3600)
    assert ([point.moves for point in result.chances], result.mistakes, result.luck) == ([0], (), ())


def test_nothing_is_claimed_when_there_is_no_time():
    assert review("forty-thieves-4", "1", ["draw"], 0) == Review(None, None, None, proved=False)


def test_an_illegal_game_is_refused():
    with pytest.raises(IllegalMoveError, match="waste is empty"):
        review("big-forty", "1", ["w>f"], 1)


def test_smoothing_takes_out_noise_and_keeps_a_known_jump():
    rng, truth = Random(0), [0.8] * 40 + [0.2] * 40
    readings = [(value + rng.gauss(0, 0.1), 0.01) for value in truth]
    values = smooth(readings, [0.0004] + [0.0004 if a == b else 1 for a, b in pairwise(truth)])
    assert mean(abs(value - true) for value, true in zip(values, truth, strict=True)) < 0.04
    assert values[39] - values[40] > 0.5


def test_a_better_line_never_begins_with_the_move_that_it_replaces():
    found = [(game, mistake) for game, result in thrown_away() for mistake in result.mistakes]
    assert found
    assert all(mistake.better[0] != game.history[mistake.moves] for game, mistake in found if mistake.better)


def test_a_head_start_is_neither_charted_nor_marked():
    game, whole = next(
        pair for pair in thrown_away() if DRAW in pair[0].history[pair[1].mistakes[0].until + 1 :]
    )
    head_start = whole.mistakes[0].until + 1
    result = review_within(game, UNLIMITED, head_start)
    assert result.chances[0].moves == head_start
    assert all(mark.moves >= head_start for mark in (*result.mistakes, *result.luck))
