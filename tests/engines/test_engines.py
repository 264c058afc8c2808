"""A race, the daily, watching and a replay, in the engines that are not Chromium."""

import pytest
from selenium.webdriver import Keys

from impatience.engine.moves import STOCK
from tests.browser.arena import end, tile_selector
from tests.support.cases import win
from tests.support.daily import TO_FIRST_HOME, board, column, enter
from tests.support.races import WIN, eventually, lobby, play, race, racer

MOVES = WIN["moves"]
FIRST_DRAW = MOVES.index("draw")
LAST_DRAW = max(index for index, move in enumerate(MOVES) if move == "draw")
GO_WRONG = """() => {
  const add = (tag, fields) => document.head.append(Object.assign(document.createElement(tag), fields));
  add("script", { src: "/static/absent.js" });
  add("script", { textContent: "inline" });
  console.error("logged");
  // What a driver's own script throws is not the page's, so the page's code is made to throw.
  const { after } = $use("lib/timers.js");
  after(0, "thrown", new AbortController().signal);
  $use("net/http.js").getJson("/api/races/absent", new AbortController().signal);
}"""


@pytest.fixture
async def server(start_server):
    return await start_server(rate_limits="off")


async def sit_down(page):
    await page.shows([])
    await page.press("Auto-play")


async def has_seq(observer, client, seq):
    return racer(await observer.sync(), client)["seq"] == seq


async def test_a_race_is_won_by_mouse_and_keys(page, server):
    (ada,) = await lobby(server, 1)
    await ada.ready()
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await page.says("Ada", ".roster")
    await page.fits()
    await page.press("I’m ready")
    await sit_down(page)
    await page.fits()

    await page.tap(2)
    await page.shows(MOVES[:1])
    for count in (2, 3, 4, 5):
        await page.drag(MOVES[count - 1])
        await page.shows(MOVES[:count])
    await page.type_moves(MOVES[5:7])
    await page.shows(MOVES[:7])
    await ada.until(lambda room: room["players"][1]["home"] == 2)
    await play(ada, MOVES[:1])
    await page.says("1 home", f'.track [data-player="{ada.player}"]')
    await ada.finish()

    # Drawing in software is slow, so the middle of the game is played on another device.
    elsewhere = await server.client(token=await page.evaluate("() => localStorage['impatience.token']"))
    await eventually(lambda: has_seq(ada, elsewhere, 7))
    await elsewhere.join(ada.room["code"])
    await page.says("Open somewhere else")
    await play(elsewhere, MOVES[7:LAST_DRAW])
    await elsewhere.close()
    await page.reload()
    await page.shows(MOVES[:LAST_DRAW])
    await page.tap(STOCK)
    await page.shows(MOVES[: LAST_DRAW + 1])
    await page.type_moves(MOVES[LAST_DRAW + 1 :])

    await page.says("You won!", "h1")
    await page.fits()
    winner = racer(await ada.phase("finished"), elsewhere)
    assert (winner["status"], winner["home"]) == ("won", 52)


@pytest.mark.parametrize(
    ("variant", "dragged", "rule"),
    [("freecell", range(9, 12), "Each cell holds"), ("klondike-3", range(8, 11), "Only a king")],
)
async def test_cells_a_fan_of_three_and_a_card_that_turns_up(page, server, variant, dragged, rule):
    (ada,) = await race(server, 1, variant)
    moves = win(variant)["moves"]
    await play(ada, moves[: dragged.start])
    await ada.close()
    await page.goto(f"{server.url}/healthz")
    await page.evaluate("(token) => localStorage.setItem('impatience.token', token)", ada.token)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await page.shows(moves[: dragged.start], variant)
    await page.press("Auto-play")
    for index in dragged:
        await page.drag(moves[index])
        await page.shows(moves[: index + 1], variant)
    await page.fits()
    await page.press("Rules")
    await page.says(rule, "dialog[open]")


async def test_the_daily_is_played_and_its_result_is_on_the_leaderboard(page, daily_server):
    await enter(daily_server, "Stranger", 52, 90_000)
    await page.goto(f"{daily_server.url}/daily")
    await page.says("Stranger")
    await page.fits()
    await page.press("Start")
    await sit_down(page)
    for move in TO_FIRST_HOME:
        await page.drag(move)
    await page.shows(TO_FIRST_HOME)

    await page.press("Finish")
    await page.says("Keep playing", "dialog[open]")
    await page.press("Finish")
    await page.says("You are 2nd of 2.")
    await page.fits()
    assert column(await board(daily_server), "home") == [52, 1]


async def test_a_spectator_follows_a_race_from_its_lobby(page, server):
    ada, bo = await lobby(server)
    await page.goto(f"{server.url}/w/{ada.room['watch_code']}")
    await page.says("The race has yet to start")
    await ada.start()
    await bo.phase("running")
    await page.board_shows(bo, [])

    await play(ada, MOVES[: FIRST_DRAW + 1])
    await play(bo, ["draw"])
    await page.board_shows(ada, MOVES[: FIRST_DRAW + 1])
    await page.board_shows(bo, ["draw"])
    await page.fits()
    await page.click(tile_selector(bo))
    await play(bo, ["draw"])
    await page.board_shows(None, ["draw", "draw"])


async def test_a_replay_is_checked_stepped_through_and_played(page, server):
    ada, bo = await race(server)
    server.skip(10)
    await play(ada, MOVES[:1])
    server.skip(10)
    await play(bo, ["draw"])
    server.skip(10)
    await play(ada, MOVES[1:5])
    await page.goto(f"{server.url}/replay/{await end([ada, bo])}?t=15")
    await page.says("Checked in your browser")
    await page.board_shows(ada, MOVES[:1])
    await page.board_shows(bo, [])
    await page.fits()

    # WebKit's own menu is white, under text that is nearly so.
    assert (
        await page.evaluate("() => getComputedStyle(document.querySelector('select')).appearance") == "none"
    )

    await page.press("Next move")
    await page.board_shows(bo, ["draw"])
    await page.type(Keys.HOME)
    await page.board_shows(ada, [])
    # A click lands in the middle, which is after Ada's first move and before her second.
    await page.click(".transport [type=range]")
    await page.board_shows(ada, MOVES[:1])
    await page.type("=====")
    await page.press("Play")
    await page.says("The race is over.", ".transport-caption")
    await page.board_shows(ada, MOVES[:5])


async def test_whatever_goes_wrong_on_a_page_is_noticed(page, server):
    await page.goto(f"{server.url}/daily")
    await page.says("Daily challenge")
    await page.evaluate(GO_WRONG)
    await page.until(lambda errors: len(errors) == 5, "() => JSON.parse(sessionStorage.errors)")
    errors = " ".join(await page.take_errors())
    for sign in ("Not loaded", "CSP: script-src", "logged", "is not a function", "getJson"):
        assert sign in errors
