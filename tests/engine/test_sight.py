"""A board as its player sees it agrees with the game, and tells nothing of the stock's order."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings

from impatience.engine import Deal, DealError, Game, IllegalMoveError, NotationError, Sight
from impatience.engine.cards import DECK
from impatience.solver import solve
from tests.engine.games import games
from tests.support.cases import win
from tests.support.simulation import in_view

START = Game.from_seed("big-forty", "1")
BOARD = Sight.of(START)


def sent(game):
    return {
        "tableau": game.tableau,
        "waste": game.waste,
        "foundations": game.foundations,
        "stock": game.stock_left,
    }


@settings(max_examples=30)
@given(games())
def test_it_agrees_with_the_game(game):
    board = Sight.from_board(game.variant.id, Sight.of(game).as_board())
    assert board == Sight.of(game) == Sight.of(board.sample(1))
    assert (board.legal_moves(), board.home, board.status) == (game.legal_moves(), game.home, game.status)
    assert Counter(board.unseen) + in_view(game) == Counter(DECK * game.variant.decks)
    for move in game.legal_moves()[:6]:
        following = board.after(move, card=game.push_action([move]) or None)
        assert following == Sight.of(game)
        game.pop()


def test_a_sample_depends_on_its_seed_and_never_on_the_true_stock():
    other = Sight.of(Game(Deal(START.variant, START.deal.tableau, START.stock[::-1])))
    assert BOARD.sample("a").stock == other.sample("a").stock != BOARD.sample("b").stock
    chance = random.Random(1)
    assert BOARD.sample(chance).stock == BOARD.sample(1).stock != BOARD.sample(chance).stock


def test_every_unseen_card_is_as_likely_to_come_next():
    chance = random.Random(1)
    counts = Counter(BOARD.sample(chance).stock[0] for _ in range(1200))
    assert counts.keys() == set(START.stock)
    assert all(65 < count < 135 for count in counts.values())


@pytest.mark.parametrize("variant", ["big-forty", "forty-thieves-4"])
def test_a_sample_from_late_in_a_game_is_solved_and_taken_back_to_where_it_began(variant):
    case = win(variant)
    game, moves = Game.from_seed(variant, case["seed"]), iter(case["moves"])
    while game.stock_left or game.variant.cards - game.home > 30:
        game.push(next(moves))
    board = Sight.of(game)
    sample = board.sample()
    for move in solve(sample, 60).moves:
        sample.push(move)
    assert sample.status == "won"
    while sample.history:
        sample.pop()
    assert Sight.of(sample) == board


def test_moves_may_be_typed():
    assert [BOARD.is_legal(move) for move in ("T9 > F", "draw", "t8>t0", "t99>f")] == [
        True,
        True,
        False,
        False,
    ]
    assert (BOARD.card("t9>f"), BOARD.card("draw")) == ("AC", None)
    with pytest.raises(NotationError):
        BOARD.is_legal("e4")


@pytest.mark.parametrize(
    ("moves", "card", "words"),
    [
        (["t8>t0"], None, "7♠ can only go on 8♠"),
        (["draw"], None, "name it with card="),
        (["draw", "draw"], START.stock[0], "Draw once"),
        (["draw"], "ac", "A♣ is not in the stock"),
    ],
)
def test_an_impossible_step_is_explained(moves, card, words):
    with pytest.raises(IllegalMoveError, match=words):
        BOARD.after(*moves, card=card)


@pytest.mark.parametrize(
    ("variant", "board", "words"),
    [
        ("big-forty", None, "A board has a tableau"),
        ("big-forty", {"board": sent(START)}, "A board has a tableau"),
        ("big-forty", sent(START) | {"waste": ["AC"]}, "AC is doubled"),
        ("forty-thieves", sent(START), "64 cards of Forty Thieves are unseen, not 12"),
    ],
)
def test_a_board_that_makes_no_game_is_refused(variant, board, words):
    with pytest.raises(DealError, match=words):
        Sight.from_board(variant, board)
