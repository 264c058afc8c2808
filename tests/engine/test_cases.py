"""The engine against the reference cases."""

import hashlib

import pytest

from impatience.engine import Game, commitment, deal, replay
from tests.support.cases import of_every_game


@pytest.mark.parametrize("case", of_every_game("deals"), ids=lambda case: case["variant"])
def test_a_seed_gives_its_deal(case):
    dealt = deal(case["variant"], case["seed"])
    assert [list(pile) for pile in dealt.tableau] == case["tableau"]
    assert list(dealt.stock) == case["stock"]


def test_the_commitment_is_the_seeds_hash():
    assert commitment("Żółć") == hashlib.sha256("commit:Żółć".encode()).hexdigest()


def test_positions():
    for case in of_every_game("positions"):
        result = replay(case)
        assert {
            "valid": result.valid,
            "error_at": result.error_at,
            "status": result.game.status,
            "home": result.game.home,
            "legal": sorted(map(str, result.game.legal_moves())),
        } == case["expect"]


def test_wins_are_won_and_can_be_taken_back_to_the_deal():
    for case in of_every_game("wins"):
        game = Game.from_seed(case["variant"], case["seed"])
        for move in case["moves"]:
            assert game.status == "playing"
            game.push(move)
        assert game.status == "won"
        assert [str(game.pop()) for _ in case["moves"]] == case["moves"][::-1]
        assert tuple(map(tuple, game.tableau)) == game.deal.tableau
