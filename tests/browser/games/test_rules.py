"""The client's rules agree with the reference cases and with the server's engine."""

import hashlib
import math
from dataclasses import asdict
from itertools import islice, product
from random import Random

import pytest

from impatience.engine import Game, Move, Sight, commitment, parse_move
from impatience.engine.errors import IllegalMoveError
from impatience.solver import solve
from tests.browser.positions import BIG_FORTY, CLASSIC, FOUR_DECKS, find, homing, is_dead_end, played_out
from tests.solver.games import bot_game, played
from tests.support.cases import of_every_game, win

PLAN = """({ variant, position }) => {
  const run = rules.moveOf(0, 1, position.tableau[0].length - 1);
  const { moves, reason } = rules.plan(variant, position, run);
  return inWords(reason) ?? moves.map(rules.formatMove);
}"""


def sight(game):
    return {"variant": asdict(game.variant), "position": Sight.of(game).as_board()}


async def test_reference_positions(rules):
    cases = of_every_game("positions")
    verify = """({ variant: id, seed, moves }) => {
      const variant = variants[id], dealt = rules.deal(variant, seed);
      const position = rules.opening(variant, dealt);
      const stop = moves.map(rules.parseMove).findIndex((move) =>
        rules.refusal(variant, position, move)
          ?? rules.push(variant, position, move, rules.shownBy(variant, dealt, position, move)));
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
    cases = of_every_game("deals")
    dealt = await rules("({ variant, seed }) => rules.deal(variants[variant], seed)", cases)
    assert dealt == [{"tableau": case["tableau"], "stock": case["stock"]} for case in cases]


async def test_hashes_at_every_padding_boundary(rules):
    texts = ["x" * length for length in range(200)] + ["Żółć ♠ 🂡"]
    assert await rules("rules.sha256", texts) == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert await rules("rules.commitment", texts[-1:]) == [commitment(texts[-1])]


@pytest.mark.parametrize("variant", [BIG_FORTY, FOUR_DECKS, "freecell", "klondike-3"])
async def test_refusals_are_in_the_engines_words(rules, variant):
    case, random = win(variant), Random(1)
    game, trials, reasons = Game.from_seed(variant, case["seed"]), [], []
    places = range(game.variant.piles + 1)
    for index, text in enumerate(case["moves"]):
        game.push(text)
        if index % (len(case["moves"]) // 20):
            continue
        moves = [
            Move(random.choice([-2, *places]), random.choice([-1, *places]), random.choice([1, 1, 2, 9]))
            for _ in range(60)
        ]
        pile, cell, suit = random.choice(places), random.randrange(4), random.choice("SHDC")
        texts = [
            "draw",
            *map(str, moves),
            f"t{pile}>c{cell}",
            f"c{cell}>t{pile}",
            f"c{cell}>f",
            f"f{suit}>t{pile}",
        ]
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
    plans = await rules(PLAN, map(sight, games))
    for (size, spares), game, plan in zip(trials, games, plans, strict=True):
        if size > 2**spares:
            assert plan.startswith(f"Moving {size} cards needs {(size - 1).bit_length()} empty pile")
            continue
        for move in plan:
            game.push(move)
        assert game.tableau[: 2 + spares] == [["2H"], ["KS", *run[:size]], *[[]] * spares]


async def test_dead_ends_are_claimed_exactly_when_they_are_real(rules):
    games = [
        game for variant in (BIG_FORTY, CLASSIC, FOUR_DECKS) for _, game in islice(played_out(variant), 40)
    ]
    truth = [is_dead_end(game) for game in games]
    assert set(truth) == {True, False}
    assert (
        await rules("({ variant, position }) => rules.isDeadEnd(variant, position)", map(sight, games))
        == truth
    )


@pytest.mark.parametrize("variant", ["freecell", "klondike", "klondike-3"])
async def test_dead_ends_with_cells_or_face_down_cards_are_real(rules, variant):
    games = [bot_game(variant, str(seed), "casual") for seed in range(25)]
    games = [game for game in games if game.status == "playing"]
    claims = await rules("({ variant, position }) => rules.isDeadEnd(variant, position)", map(sight, games))
    assert any(claims)
    assert all(is_dead_end(game) for game, is_claimed in zip(games, claims, strict=True) if is_claimed)


@pytest.mark.parametrize("variant", ["freecell", "klondike", "klondike-3"])
async def test_auto_play_never_spoils_a_win_or_plays_past_a_hidden_card(rules, variant):
    case = win(variant, 1)
    start = Game.from_seed(variant, case["seed"])
    games = [played(start, case["moves"][:count]) for count in range(len(case["moves"]))]
    safe = "({ variant, position }) => rules.safeMoves(variant, position).map(rules.formatMove)"
    lines = await rules(safe, map(sight, games))
    assert any(lines)
    for game, line in zip(games, lines, strict=True):
        game.push_action(list(map(parse_move, line)))
        assert not line or solve(game, math.inf).verdict == "won"


async def test_a_freecell_run_goes_by_cells_and_empty_piles_or_says_how_many_can(rules):
    run = [rank + "SH"[index % 2] for index, rank in enumerate("QJT98765432A")]
    trials = list(product(range(2, 13), range(5), range(3)))
    games = [Game.from_seed("freecell", "any") for _ in trials]
    for (size, free, spares), game in zip(trials, games, strict=True):
        game.tableau[: 2 + spares] = [["2H", *run[:size]], ["KH"], *([] for _ in range(spares))]
        game.cells = (*["KD"] * (4 - free), *[None] * free)
    for (size, free, spares), game, plan in zip(
        trials, games, await rules(PLAN, map(sight, games)), strict=True
    ):
        if size > (most := (free + 1) * 2**spares):
            assert plan.startswith(f"There is room to move only {most} of these {size} cards.")
        else:
            end = played(game, plan)
            assert (end.tableau[1], end.cells) == (["KH", *run[:size]], game.cells)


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
