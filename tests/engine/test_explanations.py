import pytest

from impatience.engine import (
    DealError,
    Game,
    IllegalMoveError,
    NotationError,
    deal,
    get_variant,
    parse_card,
    parse_move,
)

# The top cards of Big Forty's seed 1 are JC KS 9D 5C KD KH KC 3D 7S AC.


@pytest.mark.parametrize(
    ("variant", "moves", "explanation"),
    [
        ("big-forty", "t8>t0", "7♠ can only go on 8♠."),
        ("big-forty", "t2>t0", "9♦ can only go on 10♦."),
        ("big-forty", "t1>t0", "K♠ can only go home or into an empty pile."),
        ("big-forty", "t7>f", "3♦ can only go home on 2♦."),
        ("big-forty", "t0>t0", "J♣ is already on that pile."),
        ("big-forty", "w>f", "The waste is empty."),
        ("big-forty", "t0>t1x2", "Cards move together only when they run down in one suit."),
        ("big-forty", "t0>t1x5", "That pile does not have 5 cards."),
        ("big-forty", "t2>fx2", "Cards go home one at a time."),
        ("big-forty", "draw draw w>t0x2", "Only the top card of the waste can be played."),
        ("big-forty", "t10>f", "There is no pile t10: the piles are t0 to t9."),
        ("big-forty", "draw " * 13, "The stock is empty, and there is no redeal."),
        ("forty-thieves-4", "t0>t1x2", "In this game cards move one at a time."),
    ],
)
def test_an_illegal_move_is_explained(variant, moves, explanation):
    game = Game.from_seed(variant, "1")
    *legal, illegal = moves.split()
    for move in legal:
        game.push(move)
    with pytest.raises(IllegalMoveError) as error:
        game.push(illegal)
    assert str(error.value) == explanation


def test_sloppy_notation_just_works():
    assert [str(parse_move(text)) for text in (" Draw", "T3 > T7 X4", "t03>t7x1")] == [
        "draw",
        "t3>t7x4",
        "t3>t7",
    ]
    assert {parse_card(text) for text in ("th", "10H", " 10 h ", "10♥")} == {"TH"}
    assert get_variant(" Big Forty ").id == "big-forty"


@pytest.mark.parametrize("text", ["", "f>t1", "t1>w", "t1>t2x0", "t-1>f", "t1", "t١>f", "draw2"])
def test_malformed_is_not_the_same_as_illegal(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse_move(text)


def test_a_seed_must_be_text():
    with pytest.raises(DealError):
        deal("big-forty", "\ud800")
