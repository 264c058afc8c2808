"""The client's rules agree with the reference cases and with the server's engine."""

import hashlib
from dataclasses import asdict
from itertools import islice
from random import Random

import pytest

from impatience.engine import VARIANTS, Game, Move, commitment
from impatience.engine.errors import IllegalMoveError
from tests.browser.positions import BIG_FORTY, CLASSIC, FOUR_DECKS, find, homing, is_dead_end, played_out
from tests.support.cases import load, win


def sight(game):
    position = {
        "tableau": game.tableau,
        "waste": game.waste,
        "stock": game.stock_left,
        "foundations": game.foundations,
    }
    return {"variant": asdict(game.variant), "position": position}


async def test_reference_positions(rules):
    cases = load("positions")
    verify = """({ variant: id, seed, moves }) => {
      const variant = variants[id], dealt = rules.deal(variant, seed);
      const position = rules.opening(variant, dealt);
      const stop = moves.map(rules.parseMove).findIndex((move) =>
        rules.refusal(variant, position, move)
          ?? rules.push(position, move, rules.nextDraw(dealt, position)));
      return {
        valid: stop < 0,
        error_at: stop < 0 ? null : stop,
        status: rules.status(variant, position),
        home: rules.cardsHome(position),
        legal: rules.legalMoves(variant, position).map(rules.formatMove).sort(),
      };
    }"""
    assert await rules(verify, cases) == [case["expect"] for case in cases]


async def test_reference_deals(rules):
    cases = load("deals")
    dealt = await rules("({ variant, seed }) => rules.deal(variants[variant], seed)", cases)
    assert dealt == [{"tableau": case["tableau"], "stock": case["stock"]} for case in cases]


async def test_hashes_at_every_padding_boundary(rules):
    texts = ["x" * length for length in range(200)] + ["Żółć ♠ 🂡"]
    assert await rules("rules.sha256", texts) == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert await rules("rules.commitment", texts[-1:]) == [commitment(texts[-1])]


@pytest.mark.parametrize("variant", [BIG_FORTY, FOUR_DECKS])
async def test_refusals_are_in_the_engines_words(rules, variant):
    case, random = win(variant), Random(1)
    game, trials, reasons = Game.from_seed(variant, case["seed"]), [], []
    places = range(game.variant.piles + 1)
    for index, played in enumerate(case["moves"]):
        game.push(played)
        if index % (len(case["moves"]) // 20):
            continue
        moves = [
            Move(random.choice([-2, *places]), random.choice([-1, *places]), random.choice([1, 1, 2, 9]))
            for _ in range(60)
        ]
        texts = ["draw", *map(str, moves)]
        trials.append(sight(game.copy()) | {"moves": texts})
        reasons.append([engine_refusal(game, text) for text in texts])
    refusals = """({ variant, position, moves }) =>
      moves.map((move) => inWords(rules.refusal(variant, position, rules.parseMove(move))))"""
    assert await rules(refusals, trials) == reasons


def engine_refusal(game, move):
    try:
        game.copy().push(move)
    except IllegalMoveError as error:
        return str(error)
    return None


async def test_a_run_shortcut_is_legal_single_moves_or_says_what_it_needs(rules):
    run = [rank + "S" for rank in "QJT98765432A"]
    trials = [(size, spares) for size in range(2, 13) for spares in range(6)]
    games = []
    for size, spares in trials:
        game = Game.from_seed(FOUR_DECKS, "any")
        game.tableau[: 2 + spares] = [["2H", *run[:size]], ["KS"], *([] for _ in range(spares))]
        games.append(game)
    plans = await rules(
        """({ variant, position }) => {
          const run = rules.moveOf(0, 1, position.tableau[0].length - 1);
          const { moves, reason } = rules.plan(variant, position, run);
          return inWords(reason) ?? moves.map(rules.formatMove);
        }""",
        map(sight, games),
    )
    for (size, spares), game, plan in zip(trials, games, plans, strict=True):
        if size > 2**spares:
            assert plan.startswith(f"Moving {size} cards needs {(size - 1).bit_length()} empty pile")
            continue
        for move in plan:
            game.push(move)
        assert game.tableau[: 2 + spares] == [["2H"], ["KS", *run[:size]], *[[]] * spares]


async def test_dead_ends_are_claimed_exactly_when_they_are_real(rules):
    games = [game for variant in VARIANTS for _, game in islice(played_out(variant), 40)]
    truth = [is_dead_end(game) for game in games]
    assert set(truth) == {True, False}
    assert (
        await rules("({ variant, position }) => rules.isDeadEnd(variant, position)", map(sight, games))
        == truth
    )


async def test_a_search_that_is_cut_short_claims_nothing(rules):
    game = next(game for _, game in played_out(CLASSIC) if game.legal_moves() and is_dead_end(game))
    bounded = "({ variant, position }) => [1, 2000].map((limit) => rules.isDeadEnd(variant, position, limit))"
    assert await rules(bounded, [sight(game)]) == [[False, True]]


async def test_a_finishing_line_wins_and_is_not_offered_early(rules):
    _, early, _ = find(FOUR_DECKS, lambda game: game.stock_left == 0 and not homing(game))
    case = win(FOUR_DECKS)
    late = Game.from_seed(FOUR_DECKS, case["seed"])
    last_other = max(index for index, move in enumerate(case["moves"]) if not move.endswith(">f"))
    for move in case["moves"][: last_other + 1]:
        late.push(move)
    finish = (
        "({ variant, position }) => rules.finishingLine(variant, position)?.map(rules.formatMove) ?? null"
    )
    nothing, line = await rules(finish, [sight(early), sight(late)])
    assert nothing is None
    for move in line:
        late.push(move)
    assert late.status == "won"
