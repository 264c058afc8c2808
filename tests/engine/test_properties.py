"""What holds in every position, reached by random play."""

from collections import Counter

import pytest
from hypothesis import given, settings

from impatience.engine import DRAW, FOUNDATION, WASTE, Game, IllegalMoveError, Move, Sight, parse_move
from impatience.engine.cards import DECK, RANKS
from impatience.engine.moves import CELLS, SUIT_FOUNDATIONS
from tests.engine.games import games


def position(game):
    twin = game.copy()
    return twin.tableau, twin.waste, twin.stock, twin.foundations, twin.homed, twin.history, Sight.of(twin)


@given(games())
def test_cards_are_conserved(game):
    home = [
        rank + suit
        for suit, heights in game.foundations.items()
        for height in heights
        for rank in RANKS[:height]
    ]
    cards = [
        *home,
        *filter(None, game.cells),
        *game.waste,
        *game.stock,
        *(card for pile in game.tableau for card in pile),
    ]
    assert Counter(cards) == Counter(DECK * game.variant.decks)
    assert len(home) == game.home


@given(games())
def test_undo_restores_the_position(game):
    before = position(game)
    for move in game.legal_moves():
        game.push(move)
        assert position(game) != before
        assert game.pop() == move
        assert position(game) == before


@settings(max_examples=30)
@given(games())
def test_the_legal_list_is_what_is_accepted(game):
    before, piles, accepted = position(game), range(game.variant.piles + 1), []
    candidates = [
        Move(a, b, count) for a in (WASTE, *piles) for b in (FOUNDATION, *piles) for count in range(1, 15)
    ]
    candidates += [Move(a, b) for a in piles for b in CELLS]
    candidates += [Move(a, b) for a in (*CELLS, *SUIT_FOUNDATIONS) for b in piles]
    for move in (DRAW, *candidates, *(Move(cell, FOUNDATION) for cell in CELLS)):
        try:
            game.push(move)
        except IllegalMoveError:
            continue
        accepted.append(game.pop())
    assert Counter(accepted) == Counter(game.legal_moves())
    assert position(game) == before
    assert (game.status == "playing") == bool(accepted)
    assert all(parse_move(str(move)) == move for move in accepted)


def test_nothing_can_be_taken_back_from_the_deal():
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        Game.from_seed("big-forty", "1").pop()
