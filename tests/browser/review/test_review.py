"""The review page: where a game went wrong, in words that claim no more than was proved."""

import re

import pytest
from playwright.async_api import expect

from impatience.engine import Game
from tests.browser.link import Link
from tests.browser.pages import PHONE, button, check_screen, dialog, finish, heading, sees
from tests.browser.positions import BIG_FORTY
from tests.browser.table import SMALL_WINDOW, play, shows
from tests.browser.touch import NARROW, Finger
from tests.support.cases import win
from tests.support.daily import TO_FIRST_HOME
from tests.support.races import WIN, race
from tests.support.races import play as send_moves

COLUMNS = """(piles) => piles.map((pile) => [...pile.children].map((card) => card.dataset.face))"""


async def columns(page):
    return await page.locator(".board-column").evaluate_all(COLUMNS)


async def test_losing_to_a_bot_and_stepping_through_the_review(visit, server):
    host = await server.client("Ada")
    room = await host.create(BIG_FORTY, grade="easy", countdown=0)
    await host.send("add_bot", level="sharp")
    await host.until(lambda room: len(room["players"]) == 2)
    await host.close()
    page = await visit(token=host.token, size=SMALL_WINDOW, reduced_motion="reduce")
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{room['code']}")
    await button(page, "Start now").click()
    await play(page, ["draw"] * 6)
    await link.until(lambda: any(each["type"] == "progress" and each["home"] for each in link.received))
    await finish(page)
    await button(page, "End the race").click()
    await page.get_by_role("link", name="Review").click()

    await button(page, "Winning line").click()
    record = (await server.get(f"/api/races/{room['race']}")).json
    assert (record["deal"], record["grade"]) == ("proved", "easy")
    assert [each["place"] for each in record["players"] if not each["bot"]] == [2]
    answer = next(each for each in link.received if each["type"] == "review")
    game = Game.from_seed(BIG_FORTY, record["seed"])
    for _ in range(answer["winnable_until"]):
        game.push("draw")
    for index, move in enumerate(answer["line"]):
        assert await columns(page) == game.tableau
        await (page.keyboard.press("ArrowRight") if index else button(page, "Next move").click())
        game.push(move)
    await expect(page.locator(".review-caption")).to_have_text("Every card is home.")
    await expect(page.locator(".board-foundation [data-face]")).to_have_count(52)


def finding(**fields):
    """Stands in for the solver's estimates, which vary, while keeping the rest of its answer."""
    return lambda message: message | fields if message["type"] == "review" else message


async def test_mistakes_and_luck_are_told_apart_and_the_chart_leads_the_board(visit, start_server):
    server = await start_server(review_seconds=0.01)
    (ada,) = await race(server, 1)
    await send_moves(ada, ["draw"] * 10)
    await ada.finish()
    room = await ada.phase("finished")
    page = await visit(size=PHONE, has_touch=True, reduced_motion="reduce")
    link = await Link.around(page)
    better = WIN["moves"][:2]
    link.alter_answer = finding(
        chances=[
            {"moves": at, "chance": chance}
            for at, chance in [(0, 0.9), (1, 0.6), (5, 0.6), (6, 0.2), (10, 0)]
        ],
        mistakes=[{"moves": 0, "until": 1, "before": 0.9, "after": 0.6, "better": better, "proved": False}],
        luck=[{"moves": 5, "before": 0.6, "after": 0.2}],
    )
    await page.goto(f"{server.url}/review/{room['race']}/{ada.player}")
    await sees(page, "Move 1 cost the most")
    await expect(page.locator(".review-summary")).to_contain_text(
        "estimated chance of winning fell from 90% to 60%"
    )
    await expect(page.locator(".review-moments li")).to_contain_text(
        ["Mistake, by estimate: from 90% to 60%", "Bad luck: from 60% to 20%"]
    )
    await expect(page.locator(".board-fault")).to_be_visible()
    await expect(page.locator("[data-card], [data-pile]")).to_have_count(0)

    slider, waste = page.get_by_role("slider"), page.locator(".board-waste [data-face]")
    box = await page.locator(".line-chart-plot").bounding_box()
    at = [(box["x"] + box["width"] * moves / 10, box["y"] + 20) for moves in range(11)]
    await (await Finger.on(page)).flick(at[1], at[8])
    await expect(waste).to_have_count(8)
    await page.mouse.click(*at[4])
    await expect(waste).to_have_count(4)
    await slider.press("ArrowRight")
    await expect(slider).to_have_attribute(
        "aria-valuetext", "Move 6 of 10: Draw a card · Bad luck · From 60% to 20%"
    )
    await expect(waste).to_have_count(5)
    await check_screen(page)

    await page.get_by_role("button", name="Better:").click()
    await button(page, "Play").click()
    await expect(page.locator(".review-caption")).to_have_text("The line ends here.")
    game = Game.from_seed(BIG_FORTY, WIN["seed"])
    for move in better:
        game.push(move)
    assert await columns(page) == game.tableau

    await button(page, "Play from here").click()
    await shows(page, game)
    await page.reload()
    await shows(page, game)
    await expect(page.get_by_text("Practice from move 3 · unranked")).to_be_visible()
    await play(page, ["draw"])
    await finish(page)
    await sees(page, "Practice is over")
    back = page.get_by_role("link", name="Back to the review")
    await expect(back).to_have_attribute("href", re.compile(r"\?move=3$"))
    await button(page, "Try it again").click()
    await shows(page, game)
    await page.go_back()
    await expect(page.locator(".review-caption")).to_contain_text("Move 1 of 10")


async def test_where_the_winner_parted_and_time_was_lost_and_a_replay_plays_on(visit, start_server):
    server = await start_server(review_seconds=0.01)
    ada, bo = await race(server)
    shared = WIN["moves"][: len(TO_FIRST_HOME) + 1]
    await send_moves(bo, shared)
    server.skip(20)
    await send_moves(ada, shared)
    for action in WIN["moves"][len(shared) :]:
        await bo.move(action)
    await ada.move("draw")
    await ada.finish()
    room = await ada.phase("finished")

    page = await visit(f"{server.url}/review/{room['race']}/{ada.player}", size=SMALL_WINDOW)
    against = page.locator(".review-winner")
    await expect(against).to_contain_text(f"parted at move {len(shared) + 1}. This one went “Draw a card”")
    await expect(against).to_contain_text(re.compile(r"from 0 to 1 cards home: (19|2\d)"))
    await expect(page.locator(".review-pauses li").first).to_contain_text(
        re.compile(r"2\d.* s before move 1")
    )
    await button(page, "Follow the winner’s line").click()
    await page.keyboard.press("ArrowRight")
    game = Game.from_seed(BIG_FORTY, WIN["seed"])
    for move in WIN["moves"][: len(shared) + 1]:
        game.push(move)
    assert await columns(page) == game.tableau

    await page.get_by_role("link", name="Replay").click()
    await page.get_by_role("slider", name="Time").press("End")
    await button(page, "Play from here").click()
    await dialog(page).get_by_role("button", name="Ada").click()
    game.pop()
    game.push("draw")
    await shows(page, game)


async def test_games_part_where_they_last_met_whatever_the_order(visit, server):
    page = await visit(f"{server.url}/rules")
    parted = """async (pairs) => {
      const { parting } = await import("/static/features/review/lines.js");
      const line = (letters) => ({
        moves: [...letters].slice(1),
        positions: [...letters].map((card) => ({ tableau: [[card]], waste: [], stock: 0 })),
      });
      return pairs.map((pair) => parting(...pair.map(line)));
    }"""
    cases = {
        ("abcde", "axycz"): {"own": 2, "rival": 3},
        ("ab", "abc"): {"own": 1, "rival": 1},
        ("abcdefgw", "axcyw"): {"own": 2, "rival": 2},
        ("abw", "abw"): None,
    }
    assert await page.evaluate(parted, [list(pair) for pair in cases]) == list(cases.values())


async def results_page(visit, server):
    """A player's results of a race in which they drew one card, and the tap on their socket."""
    (ada,) = await race(server, 1)
    await ada.move("draw")
    await ada.finish()
    room = await ada.phase("finished")
    await ada.close()
    page = await visit(token=ada.token, size=SMALL_WINDOW)
    link = await Link.around(page)
    await page.clock.install()
    await page.goto(f"{server.url}/r/{room['code']}")
    await sees(page, "Results")
    return page, link


async def test_a_slow_review_opened_from_the_results_comes_over_the_same_socket(visit, server):
    page, link = await results_page(visit, server)
    link.down.clear()
    await page.get_by_role("link", name="Review").click()
    await link.until(lambda: link.requests("review"))
    await page.clock.fast_forward(2100)
    link.down.set()
    await expect(button(page, "Winning line")).to_be_visible()
    assert [len(link.requests(kind)) for kind in ("hello", "exit", "review")] == [1, 1, 1]


async def test_leaving_calls_the_review_off(visit, server):
    page, link = await results_page(visit, server)
    link.alter = lambda message: None if message["type"] == "review" else message
    await page.get_by_role("link", name="Review").click()
    await link.until(lambda: link.requests("review"))
    await page.go_back()
    await link.cancelled("review")
    await sees(page, "Results")


async def test_the_wording_claims_only_what_was_proved(visit, server):
    page = await visit(f"{server.url}/rules")
    blunder = {"winnable_until": 6, "line": ["draw"], "blunder": "t1>t2"}
    hopeless = {"winnable_until": None, "line": None, "blunder": None}
    titles = {
        "Move 7 lost the game": blunder | {"proved": True},
        "Move 7 may have lost the game": blunder | {"proved": False},
        "It could still be won": blunder | {"blunder": None, "proved": False},
        "Nothing went wrong": blunder | {"line": [], "blunder": None, "proved": False},
        "This deal could not be won": hopeless | {"proved": True},
        "No win was found": hopeless | {"proved": False},
    }
    slight = {"kind": "mistake", "moves": 1, "last": 2, "before": 0.9, "after": 0.8}
    grave = {"kind": "mistake", "moves": 3, "last": 6, "before": 0.8, "after": 0.1}
    titles |= {
        "Moves 4 to 6 cost the most": blunder | {"moments": [slight, grave]},
        "Move 2 lost the game": blunder | {"moments": [slight | {"kind": "proved"}, grave]},
        "Won, though move 2 was a risk": blunder | {"line": [], "moments": [slight]},
        "Bad luck cost the most": blunder | {"moments": [grave | {"kind": "badLuck"}], "points": [[0, 0.8]]},
        "The odds were long from the start": blunder | {"points": [[0, 0.1]]},
        "No one move stands out": blunder | {"points": [[0, 0.8]]},
        "This position was already lost": blunder | {"proved": True, "start": 9, "points": [[9, 0]]},
    }
    worded = """async (cases) => {
      const { hindsight, lesson } = await import("/static/features/review/verdict.js");
      return cases.map(({ moments = [], points = [], start = 0, ...review }) =>
        (lesson({ review, moments, points, start }) ?? hindsight(review, {}, start)).title);
    }"""
    assert await page.evaluate(worded, list(titles.values())) == list(titles)


async def test_a_better_line_is_credited_only_with_what_it_gains(visit, server):
    page = await visit(f"{server.url}/rules")
    played = {"tableau": [["2H", "9H"], ["TH"], ["3S"]], "waste": ["8H"], "stock": 3}
    better = {"tableau": [["2H"], ["TH", "9H", "8H"], ["3S"]], "waste": [], "stock": 3}
    compared = """async (pairs) => {
      const { gainsOver } = await import("/static/features/review/gains.js");
      const whole = (position) => ({ foundations: [], ...position });
      return pairs.map((pair) => gainsOver({ family: "forty-thieves" }, ...pair.map(whole)));
    }"""
    gains = [{"kind": "waste", "count": 1}, {"kind": "blockers", "count": 1}]
    assert await page.evaluate(compared, [[played, better], [better, played]]) == [gains, []]


async def test_there_is_no_review_of_a_secret_or_unknown_race(visit, server, expected_errors):
    expected_errors += ["status of 403", "status of 404"]
    (ada,) = await race(server, 1)
    page = await visit(f"{server.url}/review/{ada.room['race']}/{ada.player}")
    await sees(page, "No review yet")
    await page.goto(f"{server.url}/review/nothing/{ada.player}")
    await expect(heading(page, "No such race")).to_be_visible()


async def test_the_best_attempt_is_reviewed_and_a_wait_is_counted_down(visit, server):
    (ada,) = await race(server, 1, undo="free")
    for move in win(BIG_FORTY)["moves"][:5]:
        await ada.move(move)
    await ada.restart()
    await ada.finish()
    room = await ada.phase("finished")
    page = await visit()
    link = await Link.around(page)
    link.alter = lambda message: None if message["type"] == "review" else message
    await page.goto(f"{server.url}/review/{room['race']}/{ada.player}")
    await link.until(lambda: link.requests("review"))
    for ahead, words in [(2, "2 reviews are ahead"), (0, "The solver is working")]:
        link.tell({"type": "review_queued", "race": room["race"], "player": ada.player, "ahead": ahead})
        await expect(page.get_by_text(words)).to_be_visible()
    await expect(page.get_by_text("This is the attempt that counted")).to_be_visible()
    await expect(page.get_by_role("slider")).to_have_attribute("max", "5")


async def test_a_run_does_not_read_like_a_move(visit, server):
    page = await visit(f"{server.url}/rules")
    worded = """async () => {
      const { describeMove } = await import("/static/table/describe.js");
      const position = { tableau: [["7H", "6H"], ["8H"]], waste: [] };
      return describeMove({}, position, { source: 0, target: 1, count: 2 });
    }"""
    assert re.sub("\ufe0e", "", await page.evaluate(worded)) == "7♥ and 1 more onto 8♥"


async def test_a_review_that_a_broken_link_loses_is_asked_for_again(visit, server):
    page, link = await results_page(visit, server)
    link.alter = lambda message: None if message["type"] == "review" else message
    await page.get_by_role("link", name="Review").click()
    await link.until(lambda: link.requests("review"))
    link.alter = lambda message: message
    await link.cut()
    await expect(button(page, "Winning line")).to_be_visible()


@pytest.mark.parametrize("variant", [BIG_FORTY, "forty-thieves-4"])
async def test_the_board_and_its_dock_share_the_smallest_screen(visit, start_server, variant):
    server = await start_server(review_seconds=0.01)
    ada = await server.client()
    await ada.create(variant, seed="1", countdown=0)
    await ada.start()
    await ada.move("draw")
    await ada.finish()
    room = await ada.phase("finished")
    page = await visit(f"{server.url}/review/{room['race']}/{ada.player}", size=NARROW)
    felt, dock = [await page.locator(part).bounding_box() for part in (".review-felt", ".review-dock")]
    assert felt["height"] + dock["height"] <= await page.evaluate("innerHeight")
    gap = """() => document.querySelector(".review-dock").getBoundingClientRect().top
      - document.querySelector(".review-felt").getBoundingClientRect().bottom"""
    assert await page.evaluate(gap) >= 0


@pytest.mark.parametrize(
    ("variant", "seed", "played", "better", "said"),
    [
        ("klondike-3", "1", ["draw"], ["draw"], ["Better: Draw 3 cards"]),
        ("klondike", "1", ["draw"], ["t5>t6"], ["drew too soon", "take the pile that hides the most"]),
        ("freecell", "ms-1", ["t0>c0"], ["t5>c0"], ["Every card can be seen", "plan its way out"]),
    ],
)
async def test_a_mistake_gets_a_tip_that_suits_its_game(
    visit, start_server, variant, seed, played, better, said
):
    server = await start_server(review_seconds=0.01)
    (ada,) = await race(server, 1, variant, seed=seed)
    await send_moves(ada, played)
    await ada.finish()
    room = await ada.phase("finished")
    page = await visit()
    link = await Link.around(page)
    link.alter_answer = finding(
        chances=[{"moves": 0, "chance": 0.9}, {"moves": 1, "chance": 0.5}],
        mistakes=[{"moves": 0, "until": 0, "before": 0.9, "after": 0.5, "better": better, "proved": False}],
    )
    await page.goto(f"{server.url}/review/{room['race']}/{ada.player}")
    for words in said:
        await expect(page.locator(".review-moments")).to_contain_text(words)
