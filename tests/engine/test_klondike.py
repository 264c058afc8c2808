"""Klondike, in positions that can be checked by eye."""

import pytest

from impatience.engine import DRAW, Game, IllegalMoveError, Sight, deal, get_variant, parse_move
from impatience.engine.families import RULES
from impatience.engine.results import best_attempt
from tests.solver.games import played

# The top cards of seed 1 are 8S 6C 2D 4S TC 7C 8D, over - 5S 6H 5D 9C 7H 4C. Its stock begins AS 9S 6D KH.


def game_after(moves, variant="klondike"):
    return played(Game.from_seed(variant, "1"), moves.split())


def test_row_r_starts_at_pile_r():
    cards = RULES["forty-thieves"].shuffle(get_variant("klondike"), "1")
    dealt = deal("klondike", "1")
    assert dealt.tableau[:3] == ((cards[0],), (cards[1], cards[7]), (cards[2], cards[8], cards[13]))
    assert (dealt.tableau[6][-1], dealt.stock) == (cards[27], cards[28:])
    assert Game(dealt).face_down == (0, 1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize(
    ("moves", "explanation"),
    [
        ("t1>t0", "6♣ can only go on 7♥ or 7♦."),
        ("draw draw draw draw w>t0", "K♥ cannot go on another card."),
        ("t5>t6 t5>t0 t0>t6x2", "8♠ can only go on 9♥ or 9♦."),
        ("t6>t0x2", "Cards move together only when they are face up and run down in alternating colours."),
        ("fS>t2", "That foundation is empty."),
        ("t0>c0", "This game has no cells."),
    ],
)
def test_an_illegal_move_is_explained(moves, explanation):
    *legal, illegal = moves.split()
    with pytest.raises(IllegalMoveError) as error:
        game_after(" ".join(legal)).push(illegal)
    assert str(error.value) == explanation


def test_only_a_king_goes_into_an_empty_pile():
    game = game_after("draw draw draw draw")
    game.tableau[0].clear()
    with pytest.raises(IllegalMoveError, match="Only a king"):
        game.push("t1>t0")
    game.push("w>t0")
    assert game.tableau[0] == ["KH"]


def test_an_uncovered_card_turns_up_and_ends_the_action():
    game = game_after("")
    with pytest.raises(IllegalMoveError, match="last in its action"):
        game.push_action([parse_move("t5>t6"), parse_move("t5>t0")])
    assert not game.history
    assert game.push_action([parse_move("t5>t6")]) == ("7H",)
    assert (game.face_down[5], Sight.of(game).tableau[5]) == (4, ("7H",))
    game.pop()
    assert (game.face_down[5], Sight.of(game).tableau[5]) == (5, ("7C",))


def test_a_draw_of_three_leaves_the_third_on_top_and_the_last_takes_what_is_left():
    game = game_after("", "klondike-3")
    stock = game.stock
    assert game.push_action([DRAW]) == stock[:3] == tuple(game.waste)
    game = played(game, ["draw"] * 7)
    game.waste.pop()
    game = played(game, ["draw"] * 8)
    assert game.stock_left == 2
    game.push(DRAW)
    assert tuple(game.waste) == stock[:-1]


def test_a_draw_on_an_empty_stock_turns_the_waste_over_and_shows_nothing():
    game = game_after("draw w>f" + " draw" * 23)
    assert Sight.of(game).stock_cards is None
    assert game.push_action([DRAW]) == ()
    assert (game.waste, Sight.of(game).stock_cards) == ([], game.deal.stock[1:])
    assert game.push_action([DRAW, DRAW]) == ()
    assert len(Sight.of(game).unseen) == 21


def test_a_card_comes_back_from_home_and_the_best_attempt_goes_on():
    game = game_after("draw w>f fS>t2")
    assert (game.home, game.tableau[2][-1]) == (0, "AS")
    line = ["draw", "w>f", "fS>t2", "draw"]
    assert best_attempt(line) == line
    assert best_attempt([*line, "undo", "undo", "undo", "draw"]) == line[:2]


def test_a_sight_names_what_a_move_shows():
    start = game_after("", "klondike-3")
    with pytest.raises(IllegalMoveError, match="card="):
        Sight.of(start).after("draw", card=start.stock[0])
    assert Sight.of(start).after("draw", card=start.stock[:3]) == Sight.of(played(start, ["draw"]))
    with pytest.raises(IllegalMoveError, match="8♠ is not hidden"):
        Sight.of(game_after("")).after("t5>t6", card="8S")
