"""Positions for property tests."""

from hypothesis import strategies as st

from impatience.engine import VARIANTS, Game
from tests.support.cases import of_every_game

WINS = of_every_game("wins")


@st.composite
def games(draw):
    """Random play, from a fresh deal or from part of a win, where piles are empty and runs are long."""
    if draw(st.booleans()):
        game = Game.from_seed(draw(st.sampled_from(list(VARIANTS))), draw(st.text(max_size=8)))
    else:
        case = draw(st.sampled_from(WINS))
        game = Game.from_seed(case["variant"], case["seed"])
        for move in case["moves"][: draw(st.integers(0, len(case["moves"])))]:
            game.push(move)
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 150))):
        if moves := game.legal_moves():
            game.push(chance.choice(moves))
    return game
