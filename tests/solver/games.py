"""Positions to solve, and a judge that knows nothing but the engine's legal moves."""

import heapq
import itertools
from random import Random

from impatience.engine import Deal, Game, Sight, Variant
from impatience.engine.cards import DECK, RANK
from impatience.solver.bots import plan
from impatience.solver.budget import Budget

# Rows that no part of the solver has heard of, with few enough piles for a brute-force search.
SMALL = [
    Variant("one-deck-runs", "One deck, runs", 1, 3, 3, True, 60),
    Variant("one-deck-singles", "One deck, singles", 1, 4, 3, False, 60),
    Variant("two-deck-runs", "Two decks, runs", 2, 2, 5, True, 60),
    Variant("two-deck-singles", "Two decks, singles", 2, 3, 5, False, 60),
]


def ticks(count):
    """A budget whose clock moves on by one each time it is read, so that no test depends on speed."""
    return Budget.of(count, itertools.count().__next__)


def played(game, moves):
    game = game.copy()
    for move in moves:
        game.push(move)
    return game


def wander(game, moves, rng):
    """The game after some random legal moves."""
    game = game.copy()
    for _ in range(moves):
        if legal := game.legal_moves():
            game.push(rng.choice(legal))
    return game


def endgame(variant, number):
    """The low cards are home. The rest are shuffled over the piles and the stock, and stirred a little."""
    rng = Random(f"{variant.id}:{number}")
    pack = sorted(DECK * variant.decks, key=RANK.get)
    out = 20 if variant.decks == 1 else 24
    low, high = pack[:-out], rng.sample(pack[-out:], out)
    dealt = variant.piles * variant.depth
    tableau = tuple(tuple(high[pile : dealt : variant.piles]) for pile in range(variant.piles))
    game = played(Game(Deal(variant, tableau, (*low, *high[dealt:]))), ["draw", "w>f"] * len(low))
    return wander(game, rng.randrange(8), rng)


def layout(game):
    piles = sorted(zip(map(tuple, game.tableau), game.face_down or itertools.repeat(0), strict=False))
    return tuple(piles), frozenset(game.cells), tuple(game.waste), game.stock


def brute_force(game, limit):
    """The verdict from trying every legal move, or None if there are more than `limit` positions."""
    seen, frontier = {layout(game)}, [(0, 0, game.copy())]
    while frontier:
        *_, game = heapq.heappop(frontier)
        if game.status == "won":
            return "won"
        if len(seen) > limit:
            return None
        for move in game.legal_moves():
            game.push(move)
            if (key := layout(game)) not in seen:
                seen.add(key)
                heapq.heappush(frontier, (-game.home, len(seen), game.copy()))
            game.pop()
    return "lost"


def bot_game(variant, seed, level):
    game = Game.from_seed(variant, seed)
    while moves := plan(Sight.of(game), level, f"{seed}:{len(game.history)}"):
        for move in moves:
            game.push(move)
    return game
