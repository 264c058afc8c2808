from random import Random

import pytest

from impatience.engine import VARIANTS, Deal, Game, parse_move
from impatience.engine.cards import DECK
from impatience.solver.budget import UNLIMITED
from impatience.solver.forty_thieves.lines import shorten, spell_out
from impatience.solver.forty_thieves.position import position_of
from impatience.solver.steps import as_moves, as_step
from tests.solver.games import SMALL, endgame, layout, played, wander

CLASSIC = VARIANTS["forty-thieves"]


def laid_out(*piles):
    """A classic game whose other piles are empty."""
    tableau = [tuple(pile.split()) for pile in piles] + [()] * (CLASSIC.piles - len(piles))
    stock = list(DECK * CLASSIC.decks)
    for card in sum(tableau, ()):
        stock.remove(card)
    return Game(Deal(CLASSIC, tuple(tableau), tuple(stock)))


def shortened(game, moves):
    steps = [as_step(parse_move(str(move))) for move in moves]
    return as_moves(shorten(game.variant, position_of(game), steps, UNLIMITED))


@pytest.mark.parametrize(
    ("piles", "line", "expected"),
    [
        (["6S 5S", "6S"], "t0>t1 t1>t0", ""),
        (["5S", "6S"], "t0>t1 t1>t7", ""),
        (["KD 5S", "6S"], "t0>t5 draw t5>t1", "draw t0>t1"),
        (["AH 5S", "6S"], "t0>t5 t0>f t5>t1", "t0>t1 t0>f"),
        (["KD 5S", "KD 6S"], "t1>t5 t5>t6 t6>t7 t0>t7", "t1>t7 t0>t7"),
        (["AH 5S"], "t0>t5 t0>f", "t0>t5 t0>f"),
    ],
)
def test_detours_are_taken_out(piles, line, expected):
    game = laid_out(*piles)
    assert " ".join(map(str, shortened(game, line.split()))) == expected


@pytest.mark.parametrize("variant", SMALL, ids=lambda variant: variant.id)
def test_any_line_keeps_its_end_and_random_ones_shrink(variant):
    before = after = 0
    for number in range(40):
        game = endgame(variant, number)
        end = wander(game, 60, Random(number))
        line = end.history[len(game.history) :]
        short = shortened(game, line)
        assert layout(played(game, short)) == layout(end)
        assert len(short) <= len(line)
        before, after = before + len(line), after + len(short)
    assert after < 0.9 * before


@pytest.mark.parametrize(("count", "spare"), [(n, s) for s in range(5) for n in range(1, min(2**s, 12) + 1)])
def test_a_run_travels_by_way_of_the_empty_piles(count, spare):
    run = [f"{rank}S" for rank in "QJT98765432A"[:count]]
    fillers = [f"{rank}H" for rank in "23456789"[: 8 - spare]]
    game = laid_out(" ".join(["KD", *run]), "KS", *fillers)
    moves = as_moves(spell_out(CLASSIC, position_of(game), [(0, 1, count)]))
    assert played(game, moves).tableau == [["KD"], ["KS", *run], *game.tableau[2:]]
    if count <= spare + 1:
        assert len(moves) == 2 * count - 1
