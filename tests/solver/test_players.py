"""Bots and hints."""

import pickle
from dataclasses import replace
from itertools import permutations
from random import Random
from statistics import mean

import pytest

from impatience.engine import DRAW, FOUNDATION, VARIANTS, Game, Sight, parse_move
from impatience.solver.bots import pause_ms, plan
from impatience.solver.forty_thieves import hint as hints
from impatience.solver.hint import hint
from impatience.solver.levels import LEVELS
from tests.solver.games import SMALL, endgame, layout, played, wander
from tests.support.cases import win


def play_out(game, next_moves):
    """Follow the advice to its end. Fails if it is illegal or comes back to a position."""
    game, seen = game.copy(), set()
    while moves := next_moves(game):
        position = (*map(tuple, game.tableau), layout(game))
        assert position not in seen
        seen.add(position)
        for move in moves:
            game.push(move)
    assert game.stock_left == 0 or game.passes
    return game


def bot(level):
    return lambda game: plan(Sight.of(game), level, str(len(game.history)))


def hinted(game):
    move = hint(Sight.of(game))
    return [move] if move else []


def test_a_sight_is_the_same_whatever_the_order_of_the_stock():
    game = played(Game.from_seed("forty-thieves", "1"), ["draw"] * 3)
    stock = game.deal.stock
    other = played(Game(replace(game.deal, stock=stock[:3] + stock[:2:-1])), game.history)
    assert other.stock != game.stock
    assert pickle.dumps(Sight.of(other)) == pickle.dumps(Sight.of(game))
    assert {pickle.loads(pickle.dumps(Sight.of(game)))} == {Sight.of(game)}


@pytest.mark.parametrize("variant", ["big-forty", "forty-thieves", "forty-thieves-4"])
@pytest.mark.parametrize("level", LEVELS)
def test_plans_are_repeatable_single_moves_that_end_at_a_draw(variant, level):
    def checked(game):
        moves = bot(level)(game)
        assert moves == bot(level)(game)
        assert DRAW not in moves[:-1]
        assert (DRAW in moves) == (game.stock_left > 0)
        return moves

    assert play_out(Game.from_seed(variant, "win-0"), checked).home > 0


@pytest.mark.parametrize("variant", SMALL, ids=lambda variant: variant.id)
@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_finishes_from_wherever_a_restart_finds_it(variant, level):
    sent_home = 0
    for number in range(12):
        game = endgame(variant, number)
        moves = bot(level)(game)
        game = played(game, moves[: len(moves) // 2])
        end = play_out(game, bot(level))
        assert not [move for move in end.legal_moves() if move.target == FOUNDATION]
        sent_home += end.home - game.home
    assert sent_home > 0


def test_stronger_bots_win_more():
    games = [Game.from_seed("big-forty", f"ladder-{number}") for number in range(100)]
    casual, steady, sharp = (sum(play_out(game, bot(level)).home == 52 for game in games) for level in LEVELS)
    assert 0 < casual < steady < sharp


def test_pauses_are_repeatable_uneven_and_shorter_for_stronger_bots():
    def pauses(level, move):
        return [pause_ms(level, parse_move(move), str(seed)) for seed in range(50)]

    assert pauses("steady", "t1>t2") == pauses("steady", "t1>t2")
    assert len(set(pauses("steady", "draw"))) > 25
    casual, steady, sharp = (mean(pauses(level, "t1>t2")) for level in LEVELS)
    assert casual > steady > sharp > mean(pauses("sharp", "t1>f"))
    assert min(pauses("sharp", "t1>f")) >= 300


@pytest.mark.parametrize("variant", VARIANTS)
def test_hints_lead_to_an_end_even_after_careless_play(variant):
    game = wander(Game.from_seed(variant, "win-0"), 20, Random(0))
    assert play_out(game, hinted).home > game.home


@pytest.mark.parametrize("variant", SMALL, ids=lambda variant: variant.id)
def test_hints_never_go_round_in_endgames(variant):
    ends = {play_out(endgame(variant, number), hinted).status for number in range(25)}
    assert "won" in ends


@pytest.mark.parametrize("variant", ["big-forty", "forty-thieves-4"])
def test_hints_finish_a_game_that_is_nearly_won(variant):
    case = win(variant)
    game = played(Game.from_seed(variant, case["seed"]), case["moves"][:-60])
    assert play_out(game, hinted).status == "won"


def test_with_one_deck_a_hint_never_draws_past_a_card_that_fits():
    def checked(game):
        moves = hinted(game)
        if moves == [DRAW]:
            others = set(game.legal_moves()) - {DRAW}
            assert all(move.target >= 0 and not game.tableau[move.target] for move in others)
        return moves

    for number in range(30):
        play_out(Game.from_seed("big-forty", f"t{number}"), checked)


def test_hints_do_not_go_round_even_if_the_advice_behind_them_does(monkeypatch):
    class Ditherer:
        """Always moves a card that can move back, if there is one."""

        def __init__(self, variant, *_):
            self.piles = range(variant.piles)

        def turn(self, position):
            steps = [
                (source, target, 1)
                for source, target in permutations(self.piles, 2)
                if position[source] and position[target][-1:] in (b"", bytes([position[source][-1] + 1]))
            ]
            return [step for step in steps if not hints.commits(position, step)][:1]

    monkeypatch.setattr(hints, "BlindPlayer", Ditherer)
    games = [endgame(SMALL[3], number) for number in range(25)]
    assert sum(play_out(game, hinted).home - game.home for game in games) > 0
