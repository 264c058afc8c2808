"""The review page: where a game went wrong, in words that claim no more than was proved."""

import re

from playwright.async_api import expect

from impatience.engine import Game
from impatience.solver.review import review
from tests.browser.link import Link
from tests.browser.pages import button, check_screen, finish, heading, sees
from tests.browser.positions import BIG_FORTY
from tests.browser.table import SMALL_WINDOW, play
from tests.support.cases import win
from tests.support.races import race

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

    await page.get_by_role("radio", name="Winning line").check()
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
    await expect(page.get_by_role("status").filter(has_text="Every card is home")).to_be_visible()
    await expect(page.locator(".board-foundation [data-face]")).to_have_count(52)


async def test_a_proved_blunder_is_named_and_ringed(visit, server):
    moves, seed = ["draw"] * 12, win(BIG_FORTY, 3)["seed"]
    expected = review(BIG_FORTY, seed, moves, 30)
    assert expected.proved
    (ada,) = await race(server, 1, seed=seed)
    for move in moves:
        await ada.move(move)
    await ada.finish()
    room = await ada.phase("finished")

    page = await visit(f"{server.url}/review/{room['race']}/{ada.player}")
    number = expected.winnable_until + 1
    await sees(page, f"Move {number} lost the game")
    await expect(page.locator(".review-caption")).to_have_text(f"Move {number} of 12: Draw a card")
    await expect(page.locator(".board-fault")).to_be_visible()
    await expect(page.locator("[data-card], [data-pile]")).to_have_count(0)
    await check_screen(page)
    await page.get_by_role("radio", name="Winning line").click()
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".review-caption")).to_contain_text(f"Move {number + 1} of")
    await page.get_by_role("radio", name="As played").click()
    await button(page, "Play").click()
    await expect(page.locator(".review-caption")).not_to_contain_text(f"Move {number} of")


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
    await expect(page.locator(".review-caption")).to_be_visible()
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
    worded = """async (reviews) => {
      const { verdict } = await import("/static/features/review/verdict.js");
      return reviews.map((review) => verdict(review, { played: "", better: "" }).title);
    }"""
    assert await page.evaluate(worded, list(titles.values())) == list(titles)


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
    for ahead, words in [(2, "2 reviews are ahead"), (0, "The solver is looking")]:
        link.tell({"type": "review_queued", "race": room["race"], "player": ada.player, "ahead": ahead})
        await expect(page.get_by_text(words)).to_be_visible()

    link.alter = lambda message: message
    await page.reload()
    await expect(page.get_by_text("This is the attempt that counted")).to_be_visible()
    await page.get_by_role("radio", name="As played").check()
    await expect(page.get_by_role("slider")).to_have_attribute("max", "5")


async def test_a_run_does_not_read_like_a_move(visit, server):
    page = await visit(f"{server.url}/rules")
    worded = """async () => {
      const { describeMove } = await import("/static/table/describe.js");
      return describeMove({ tableau: [["7H", "6H"], ["8H"]], waste: [] }, { source: 0, target: 1, count: 2 });
    }"""
    assert re.sub("\ufe0e", "", await page.evaluate(worded)) == "7♥ and 1 more onto 8♥"
