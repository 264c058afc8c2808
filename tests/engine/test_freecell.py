"""FreeCell, against Microsoft's published deals and positions that can be checked by eye."""

import pytest

from impatience.engine import (
    DealError,
    Game,
    IllegalMoveError,
    NotationError,
    Sight,
    deal,
    parse_move,
    replay,
)
from tests.solver.games import played

# The top cards of ms-1 are 6S 9C 2H 6H 6C 3D 8C TC, over 6D 8S 8D QS 8H 2C JH 7D.


def first_row(seed):
    return " ".join(pile[0] for pile in deal("freecell", seed).tableau)


def test_a_number_gives_microsofts_deal():
    assert first_row("ms-1") == "JD 2D 9H JC 5D 7H 7C 5H"
    assert first_row("ms-617") == "7D AD 5C 3S 5S 8C 2D AH"
    dealt = deal("freecell", "ms-1")
    assert ([len(pile) for pile in dealt.tableau], dealt.stock) == ([7] * 4 + [6] * 4, ())
    assert [pile[-1] for pile in dealt.tableau] == ["6S", "9C", "2H", "6H", "6C", "3D", "8C", "TC"]


def test_any_other_seed_is_shuffled_as_written():
    assert len({first_row(seed) for seed in ("ms-1", "MS-1", "ms-01", "ms-1 ", "ms-0", "ms-1000001")}) == 6


@pytest.mark.parametrize(
    ("moves", "explanation"),
    [
        ("t0>t1", "6♠ can only go on 7♥ or 7♦."),
        ("t0>c0 t1>c0", "A cell holds only one card."),
        ("c1>t0", "That cell is empty."),
        ("t0>c0 c0>f", "6♠ can only go home on 5♠."),
        ("t7>c0 t0>t7 t7>t6x2", "In this game cards move one at a time."),
        ("draw", "This game has no stock and no waste."),
        ("w>f", "This game has no stock and no waste."),
        ("fS>t0", "In this game a card that is home never comes back."),
        ("t8>c0", "There is no pile t8: the piles are t0 to t7."),
    ],
)
def test_an_illegal_move_is_explained(moves, explanation):
    *legal, illegal = moves.split()
    game = played(Game.from_seed("freecell", "ms-1"), legal)
    with pytest.raises(IllegalMoveError) as error:
        game.push(illegal)
    assert str(error.value) == explanation


def test_a_card_waits_in_a_cell_until_it_fits():
    game = played(Game.from_seed("freecell", "ms-1"), ["t0>c2", "t7>c0"])
    assert game.cells == ("TC", None, "6S", None)
    assert "Cells: 10♣ -- 6♠ --" in str(Sight.of(game))
    game.push("c2>t7")
    assert (game.cells, game.tableau[7][-2:]) == (("TC", None, None, None), ["7D", "6S"])


@pytest.mark.parametrize("text", ["c0>c1", "c4>f", "w>c0", "t0>c0x2", "c0>t1x2", "fS>f", "fS>c0", "fX>t0"])
def test_what_no_game_allows_is_not_a_move(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse_move(text)


def test_new_notation_may_be_sloppy_and_is_refused_by_games_that_lack_it():
    assert [str(parse_move(text)) for text in ("T3 > C0", "fs>T3")] == ["t3>c0", "fS>t3"]
    with pytest.raises(IllegalMoveError, match="no cells"):
        Game.from_seed("big-forty", "1").push("t0>c0")


def test_a_record_needs_no_stock_and_may_not_have_one():
    piles = [list(pile) for pile in deal("freecell", "ms-1").tableau]
    assert replay({"variant": "freecell", "tableau": piles, "moves": ["t0>c0"]}).valid
    stock = [piles[0].pop()]
    assert "has no stock" in replay({"variant": "freecell", "tableau": piles, "stock": stock}).error
    with pytest.raises(DealError):
        Sight.from_board("freecell", Sight.of(Game.from_seed("freecell", "1")).as_board() | {"cells": ["AS"]})
