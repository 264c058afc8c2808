"""Finding real positions for the table's tests, with the server's engine as the judge."""

from itertools import count

from impatience.engine import Game, Move
from impatience.engine.cards import NEXT_UP, RANK
from impatience.engine.moves import DRAW, FOUNDATION, WASTE
from tests.solver.games import layout
from tests.support.cases import load, win

BIG_FORTY, CLASSIC, FOUR_DECKS = "big-forty", "forty-thieves", "forty-thieves-4"


def find(variant, wanted):
    """The first position along the reference wins of which `wanted` says something: (seed, game, that)."""
    for case in load("wins"):
        if case["variant"] == variant:
            game = Game.from_seed(variant, case["seed"])
            for move in case["moves"]:
                if found := wanted(game):
                    return case["seed"], game, found
                game.push(move)
    raise LookupError("No reference win passes through such a position.")


def cards_at(game, place):
    return game.waste if place == WASTE else game.tableau[place]


def empty_piles(game):
    return [place for place, pile in enumerate(game.tableau) if not pile]


def homing(game):
    return [move for move in game.legal_moves() if move.target == FOUNDATION]


def building(game):
    return [move for move in game.legal_moves() if move.target >= 0 and game.tableau[move.target]]


def is_safe(game, move):
    card = cards_at(game, move.source)[-1]
    return min(game.foundations[card[1]]) >= RANK[card] - 1


def run_moves(game):
    """Every drag of a run of two or more onto the card that it belongs on, legal or not."""
    for source, pile in enumerate(game.tableau):
        for size in range(2, len(pile) + 1):
            if NEXT_UP[pile[1 - size]] != pile[-size]:
                break
            for target, other in enumerate(game.tableau):
                if other and other[-1] == NEXT_UP[pile[-size]]:
                    yield Move(source, target, size)


def is_dead_end(game):
    """By trying everything."""
    seen, queue = set(), [game]
    for position in queue:
        for move in position.legal_moves():
            following = position.copy()
            if following.push_action([move]) or following.home > game.home or move.source == WASTE:
                return False
            if (key := layout(following)) not in seen:
                seen.add(key)
                queue.append(following)
    return True


def played_out(variant):
    """Seeds and games in which a careless player has drawn the whole stock."""
    for seed in map(str, count()):
        game = Game.from_seed(variant, seed)
        while moves := homing(game) or [DRAW] * bool(game.stock_left):
            game.push(moves[0])
        yield seed, game


def longest_pile():
    """A four-deck seed and game in which the seventh pile has 18 cards, the most that there can be."""
    game = Game.from_seed(FOUR_DECKS, "21")
    while len(game.tableau[6]) < 18:
        game.push(next((move for move in game.legal_moves() if move.target == 6), DRAW))
    return "21", game


def fresh(variant):
    seed = win(variant)["seed"]
    return seed, Game.from_seed(variant, seed)


def with_shortcuts(variant, seed, moves):
    """A line of single moves, in which each stretch that only shifts a run has become one drag."""
    game = Game.from_seed(variant, seed)
    games = [game.copy()]
    for move in moves:
        game.push(move)
        games.append(game.copy())
    at, line = 0, []
    while at < len(moves):
        drags = ((end, _drag(games[at], games[end])) for end in range(min(at + 40, len(moves)), at + 1, -1))
        end, move = next(((end, drag) for end, drag in drags if drag), (at + 1, game.history[at]))
        line.append(move)
        at = end
    return line


def _drag(before, after):
    if (before.drawn, before.home, before.waste) != (after.drawn, after.home, after.waste):
        return None
    for move in run_moves(before):
        piles = [pile.copy() for pile in before.tableau]
        piles[move.target] += piles[move.source][-move.count :]
        del piles[move.source][-move.count :]
        if piles == after.tableau and move.count <= 2 ** len(empty_piles(before)):
            return move
    return None


def obvious(game, source, size):
    """What the manual says that a tap does."""
    moves = [move for move in game.legal_moves() if (move.source, move.count) == (source, size)]
    if source != WASTE and size == len(game.tableau[source]):
        moves = [move for move in moves if move.target == FOUNDATION or game.tableau[move.target]]

    def preference(move):
        rightwards = (move.target - max(source + 1, 0)) % game.variant.piles
        return (move.target != FOUNDATION, not game.tableau[move.target], rightwards)

    return min(moves, key=preference, default=None)


def win_by_taps(game, seen):
    """Play the game on to a win in obvious moves alone. Returns whether there is one."""
    key = (str(sorted(game.tableau)), str(game.waste), game.drawn)
    if key in seen or game.status == "won":
        return game.status == "won"
    seen.add(key)
    joins = [move for move in building(game) if _is_whole_run(game, move)]
    forced = (homing(game) or joins)[:1]
    for move in (
        forced or [move for move in game.legal_moves() if move == DRAW or _is_whole_run(game, move)][::-1]
    ):
        if move == DRAW or move == obvious(game, move.source, move.count):
            game.push(move)
            if win_by_taps(game, seen):
                return True
            game.pop()
    return False


def _is_whole_run(game, move):
    cards = cards_at(game, move.source)
    return move.source == WASTE or cards[-move.count - 1 : -move.count] != [NEXT_UP[cards[-move.count]]]
