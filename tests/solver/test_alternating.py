"""The searches for FreeCell and Klondike, against the published record and against trying every move."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from impatience.engine import DRAW, Game, Sight, get_variant
from impatience.engine.cards import DECK, RANK, SUITS
from impatience.solver.alternating.player import Player
from impatience.solver.bots import plan
from impatience.solver.budget import UNLIMITED
from impatience.solver.families import searcher_for
from impatience.solver.hint import hint
from impatience.solver.levels import LEVELS
from impatience.solver.review import review_within
from impatience.solver.skills import SKILLS
from impatience.solver.solving import solve_within
from impatience.solver.steps import showings, way_back
from tests.solver.games import bot_game, brute_force, played, ticks, wander

GAMES = ["freecell", "klondike", "klondike-3"]


def test_microsofts_one_lost_deal_is_proved_lost_and_its_neighbours_are_won():
    numbers = range(11_970, 11_995)
    found = {
        number: solve_within(Game.from_seed("freecell", f"ms-{number}"), UNLIMITED) for number in numbers
    }
    assert {number: each.verdict for number, each in found.items() if each.verdict != "won"} == {
        11_982: "lost"
    }
    assert {move.count for each in found.values() for move in each.moves or ()} == {1}


@pytest.mark.parametrize("number", [2306, 7059, 27962])
def test_a_deal_that_leads_one_search_astray_is_won(number):
    assert solve_within(Game.from_seed("freecell", f"ms-{number}"), ticks(2000)).verdict == "won"


@pytest.mark.parametrize(("game", "seed"), [("klondike-3", "offline-113"), ("klondike", "offline-2")])
def test_a_deal_that_bots_win_and_that_swamps_the_searches_is_won(game, seed):
    assert solve_within(Game.from_seed(game, seed), ticks(500)).verdict == "won"


def small_position(game, number):
    """The low cards are home, unevenly. The rest lie on few piles, so that many such positions are lost."""
    rng = Random(f"{game}:{number}")
    variant = replace(get_variant(game), piles=2 if game == "freecell" else 3)
    heights = {suit: rng.randint(8, 10) - (game != "freecell") for suit in SUITS}
    cards = [card for card in DECK if RANK[card] > heights[card[1]]]
    rng.shuffle(cards)
    foundations = tuple((heights[suit],) for suit in SUITS)
    if game == "freecell":
        sight = Sight(variant, (tuple(cards[::2]), tuple(cards[1::2])), (), foundations, 0)
    else:
        down = tuple(rng.randint(2, 4) for _ in range(variant.piles))
        tops = tuple((card,) for card in cards[: variant.piles])
        sight = Sight(variant, tops, (), foundations, len(cards) - len(tops) - sum(down), face_down=down)
    return wander(sight.sample(rng), rng.randrange(6), rng)


@pytest.mark.parametrize("game", GAMES)
def test_the_pruning_loses_no_win_that_trying_every_move_finds(game):
    verdicts = Counter()
    for number in range(80):
        position = small_position(game, number)
        if truth := brute_force(position, 1500):
            assert solve_within(position, UNLIMITED).verdict == truth, number
            verdicts[truth] += 1
    assert min(verdicts["won"], verdicts["lost"]) >= 10


@pytest.mark.parametrize("game", ["klondike", "klondike-3"])
@pytest.mark.parametrize("level", LEVELS)
def test_only_the_last_move_of_a_plan_shows_a_card_and_a_whole_game_never_peeks(game, level):
    for number in range(4):
        real = Game.from_seed(game, f"blind-{number}")
        while moves := plan(Sight.of(real), level, "same"):
            twin = Sight.of(real).sample(number)
            assert (
                Player(SKILLS[level], "same").turn(twin) == Player(SKILLS[level], "same").turn(real) == moves
            )
            real.push_action(moves)
        assert real.history


@pytest.mark.parametrize("game", GAMES)
def test_stronger_bots_win_more(game):
    casual, sharp = (
        sum(bot_game(game, f"ladder-{number}", level).status == "won" for number in range(30))
        for level in ("casual", "sharp")
    )
    assert 0 < casual < sharp


@pytest.mark.parametrize("game", GAMES)
def test_hints_never_go_round_in_small_positions(game):
    ends = set()
    for number in range(20):
        position, seen = small_position(game, number), set()
        while move := hint(sight := Sight.of(position)):
            assert sight not in seen
            seen.add(sight)
            position.push(move)
        ends.add(position.status == "won")
    assert ends == {True, False}


def test_a_hint_finds_a_way_home_when_no_card_can_be_shown():
    game = Game.from_seed("klondike", "h32")
    while move := hint(Sight.of(game)):
        game.push(move)
    assert game.home > 13


def test_a_winning_line_does_not_retrace_a_players_wandering():
    lost, rng = bot_game("freecell", "ms-4", "casual"), Random(4)
    game = played(Game(lost.deal), lost.history[: review_within(lost, UNLIMITED).winnable_until])
    for _ in range(120):
        game.push(rng.choice([move for move in game.legal_moves() if way_back(game, move)]))
    blunder = next(
        move for move in game.legal_moves() if solve_within(played(game, [move]), UNLIMITED).verdict == "lost"
    )
    found = review_within(played(game, [blunder]), UNLIMITED)
    assert found.blunder == blunder
    assert len(found.line) <= len(solve_within(game, UNLIMITED).moves)


def test_practice_that_begins_after_the_last_hidden_card_has_its_mistake_marked():
    game = bot_game("big-forty", "p28", "casual")
    found = review_within(game, UNLIMITED, head_start=showings(game)[-1] + 1)
    assert [(each.moves, each.proved) for each in found.mistakes] == [(found.winnable_until, True)]


def test_a_freecell_review_names_the_move_that_lost():
    game = next(
        game for number in range(1, 20) if (game := bot_game("freecell", f"ms-{number}", "casual")).home < 52
    )
    found = review_within(game, UNLIMITED)
    before = played(Game(game.deal), game.history[: found.winnable_until])
    assert played(before, found.line).status == "won"
    assert found.proved
    assert solve_within(played(before, [found.blunder]), UNLIMITED).verdict == "lost"
    assert [(each.moves, each.before, each.after) for each in found.mistakes] == [(len(before.history), 1, 0)]
    assert not found.luck


def test_a_klondike_review_charts_the_chances_and_puts_luck_only_on_cards_that_were_shown():
    game = bot_game("klondike-3", "review-1", "casual")
    found = review_within(game, ticks(250))
    assert found.chances[0].moves == 0
    assert 0 < max(point.chance for point in found.chances) <= 1
    assert {swing.moves for swing in found.luck} <= set(showings(game))
    for mistake in found.mistakes:
        assert played(Game(game.deal), [*game.history[: mistake.moves], *mistake.better])


@pytest.mark.parametrize("game", ["klondike", "klondike-3"])
def test_a_klondike_turn_blames_one_move_that_cannot_be_moved_back(game):
    lost = bot_game(game, "d1", "casual")
    found = list(searcher_for(lost.variant).turns(lost, 0))
    assert [turn.shown_at for turn in found if turn.shown_at is not None] == showings(lost)
    for turn, following in pairwise(found):
        position, move = played(Game(lost.deal), lost.history[: turn.moves]), lost.history[turn.moves]
        assert turn.until <= turn.moves + 1
        assert way_back(position, move) is None
        if move == DRAW and turn.shown_at is None:
            assert position.waste not in (played(position, [DRAW] * count).waste for count in range(1, 30))
        assert (following.careful is turn.actual) == (turn.shown_at is None)
