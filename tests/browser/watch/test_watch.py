"""Watching a room: its boards, its modes, its chat, and the ways in and out."""

import asyncio

from playwright.async_api import expect

from tests.browser.arena import HOSTILE, board_shows, end, enlarged, tile
from tests.browser.pages import (
    DESKTOP,
    LAN_HOST,
    LANDSCAPE,
    PHONE,
    axe_violations,
    button,
    check_screen,
    finish,
    lane,
    link,
    sees,
    take_over,
)
from tests.support.cases import win
from tests.support.races import WIN, lobby, play, race

MOVES = WIN["moves"]
FIRST_DRAW = MOVES.index("draw")
COUNT_FLIGHTS = """() => {
  const animate = Element.prototype.animate;
  window.flights = 0;
  Element.prototype.animate = function (...how) {
    window.flights += this.matches(".playing-card");
    return animate.apply(this, how);
  };
}"""
UNDER_NOTE = """(tile) => {
  const boxes = (query) => [...tile.querySelectorAll(query)].map((each) => each.getBoundingClientRect());
  const shown = ({ width, height }) => width > 0 && height > 0;
  const notes = boxes(".tile-note, .tile-short-note").filter(shown);
  const cards = boxes("[data-face]").filter(shown);
  if (!notes.length || !cards.length) throw new Error("The tile has no note, or no cards.");
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return cards.filter((card) => notes.some((note) => meet(note, card)));
}"""


def watch_url(server, client):
    return f"{server.url}/w/{client.room['watch_code']}"


async def test_a_spectator_follows_a_room_from_its_lobby_through_a_restart_to_its_rematch(
    visit, server, expected_errors
):
    expected_errors += ["WebSocket connection to", "ERR_CONNECTION_REFUSED"]
    ada, bo = await lobby(server)
    await bo.send("rename", name=HOSTILE)
    page = await visit(f"http://{LAN_HOST}:{server.port}/w/{ada.room['watch_code'].lower()}", size=LANDSCAPE)
    await sees(page, "The race has yet to start")
    await expect(page.get_by_role("list", name="Players")).to_contain_text(HOSTILE)
    await expect(link(page, "Take a seat")).to_be_hidden()
    assert ada.room["code"] not in await page.content()
    assert await axe_violations(page) == []

    await ada.start()
    await board_shows(page, bo, [])
    await page.evaluate(COUNT_FLIGHTS)
    await play(ada, MOVES[:1])
    await board_shows(page, ada, MOVES[:1])
    assert await page.evaluate("flights") == 1
    await play(ada, MOVES[1:40])
    await board_shows(page, ada, MOVES[:40])
    await expect(tile(page, bo)).to_contain_text(HOSTILE)
    await expect(lane(page, ada).locator(".lane-home")).to_contain_text("12")
    await expect(page.locator(".chart-line")).to_have_count(2)

    await expect(page.get_by_text("Racers see what you say once the race is over.")).to_be_visible()
    await page.get_by_role("textbox", name="Message").fill("An ace is next")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("log")).to_contain_text("An ace is next")
    assert (await bo.sync())["chat"] == []

    await server.stop()
    await server.start()
    await ada.reconnect()
    await bo.reconnect()
    await play(ada, MOVES[40:])
    await board_shows(page, ada, MOVES)
    finished = await end([bo])
    await expect(page.locator(".outcome")).to_contain_text("wins")
    await expect(link(page, "Replay")).to_have_attribute("href", f"/replay/{finished}")
    assert [line["text"] for line in bo.room["chat"]] == ["An ace is next"]

    await ada.rematch(same=True)
    await sees(page, "Race 2 is next")
    await expect(page.get_by_role("table", name="Results")).to_contain_text("Ada")
    await ada.start()
    await board_shows(page, ada, [])


async def test_the_note_of_a_held_board_covers_no_card_on_a_phone(visit, server):
    ada, _ = await race(server, spectators="fair")
    await play(ada, MOVES[:40])
    page = await visit(watch_url(server, ada), size=PHONE, reduced_motion="reduce")
    await board_shows(page, ada, MOVES[:FIRST_DRAW])
    for board in (tile(page, ada), enlarged(page)):
        await expect(board).to_contain_text("Held until")
        assert await board.evaluate(UNDER_NOTE) == []
        await board.click()


async def test_a_fair_view_holds_a_board_and_says_for_whom(visit, server):
    ada, bo = await race(server, spectators="fair")
    page = await visit(watch_url(server, ada), size=PHONE, reduced_motion="reduce")
    await board_shows(page, ada, [])
    await page.evaluate(COUNT_FLIGHTS)
    await play(ada, MOVES[:40])
    await expect(tile(page, ada)).to_contain_text("12 home")
    await board_shows(page, ada, MOVES[:FIRST_DRAW])
    await expect(tile(page, ada).locator(".tile-note")).to_have_text(
        "Held until \u2068Bo\u2069 draws the next card"
    )
    await expect(tile(page, bo).locator(".tile-note")).to_be_hidden()
    await check_screen(page)

    await bo.move("draw")
    await board_shows(page, ada, MOVES[: MOVES.index("draw", FIRST_DRAW + 1)])
    await bo.finish()
    await board_shows(page, ada, MOVES[:40])
    await expect(tile(page, ada).locator(".tile-note")).to_be_hidden()
    assert await page.evaluate("flights") == 0


async def test_enlarging_and_following_among_32_four_deck_boards_on_a_phone(visit, start_server):
    server, variant = await start_server(rate_limits=False), "forty-thieves-4"
    moves = win(variant)["moves"]
    racers = await race(server, 32, variant)
    first, last = racers[0], racers[-1]
    await play(last, moves[:3])
    page = await visit(watch_url(server, first), size=PHONE)
    await expect(page.locator(".wall-grid .tile")).to_have_count(32)

    await tile(page, first).click()
    await board_shows(page, None, [], variant)
    await page.keyboard.press("Escape")
    await expect(enlarged(page)).to_be_hidden()
    await tile(page, last).scroll_into_view_if_needed()
    await board_shows(page, last, moves[:3], variant)

    await button(page, "Follow the leader").click()
    await board_shows(page, None, moves[:3], variant)
    await play(first, moves[:20])
    await expect(enlarged(page)).to_have_attribute("data-player", first.player)
    await board_shows(page, None, moves[:20], variant)

    await button(page, "Standings").click()
    await lane(page, racers[9]).click()
    await expect(enlarged(page)).to_contain_text("Racer 10")
    await button(page, "All boards").click()
    await page.set_viewport_size(dict(zip(("width", "height"), DESKTOP, strict=True)))
    await asyncio.gather(*(expect(tile(page, each)).to_be_in_viewport(ratio=0.99) for each in (first, last)))


async def test_a_host_whose_run_has_ended_watches_calls_time_and_gets_the_results(visit, server):
    ada, bo = await race(server)
    page = await take_over(visit, server, ada, size=PHONE)
    await finish(page)
    await link(page, "Watch").click()
    await play(bo, MOVES[:5])
    await board_shows(page, bo, MOVES[:5])
    await bo.until(lambda room: room["watchers"] == 1)

    await button(page, "Call time").click()
    room = await bo.until(lambda room: room["time_called"])
    assert room["host"] == ada.player
    await bo.finish()
    await sees(page, "Results")
    await button(page, "Rematch").click()
    await button(page, "I’m ready").click()
    await bo.until(lambda room: [each["status"] for each in room["players"]] == ["ready", "waiting"])


async def test_a_latecomer_watches_and_takes_a_seat_in_the_next_race(visit, server):
    ada, bo = await race(server)
    page = await visit(f"{server.url}/r/{ada.room['code']}", name="Cy", size=PHONE)
    await link(page, "Watch").click()
    await board_shows(page, ada, [])
    await button(page, "Join the next race").click()
    await button(page, "Give it up").click()
    await button(page, "Join the next race").click()
    await expect(page.get_by_text("You have a seat in the next race.")).to_be_visible()
    await play(ada, MOVES[:3])
    await board_shows(page, ada, MOVES[:3])

    await end([ada, bo])
    await ada.rematch()
    await expect(button(page, "I’m ready")).to_be_visible()
    assert [each["name"] for each in ada.room["players"]] == ["Ada", "Bo", "Cy"]


async def test_each_refusal_to_watch_says_why(visit, server):
    ada, bo = await lobby(server)
    page = await visit(f"{server.url}/w/CCCCCCCC", size=PHONE)
    await sees(page, "No such room")
    await page.goto(watch_url(server, ada))
    await sees(page, "The race has yet to start")
    await ada.send("configure", spectators="off")
    await sees(page, "You can no longer watch")
    await button(page, "Try again").click()
    await sees(page, "This room cannot be watched")

    await ada.send("configure", spectators="live")
    await ada.start()
    racer = await visit(f"{server.url}/w/{ada.room['code']}", token=bo.token, size=PHONE)
    await sees(racer, "You are in this race")
    await link(racer, "Back to your seat").click()
    await expect(button(racer, "Finish")).to_be_visible()


async def test_the_overlay_shows_standings_on_a_transparent_page(visit, server, expected_errors):
    expected_errors += ["WebSocket connection to", "ERR_CONNECTION_REFUSED"]
    ada, bo, cy = await lobby(server, 3)
    url = f"{server.url}/overlay/{ada.room['watch_code']}?rows=2"
    page = await visit(url, size=PHONE, color_scheme="dark")
    await expect(page.get_by_text("Starting soon")).to_be_visible()
    await ada.start()
    await cy.phase("running")
    await play(cy, MOVES[:5])
    await expect(page.locator(".lane .name")).to_have_text(["Cy", "Ada"])
    await expect(page.get_by_text("and 1 more")).to_be_visible()
    assert await axe_violations(page) == []

    width, height = PHONE
    corner = await page.screenshot(
        omit_background=True, clip={"x": width - 8, "y": height - 8, "width": 8, "height": 8}
    )
    await end([ada, bo, cy])
    await ada.rematch()
    await expect(page.get_by_text("Result")).to_be_visible()
    await server.stop()
    await expect(page.get_by_role("main")).to_contain_text("offline")
    await server.start()
    await expect(page.get_by_role("main")).not_to_contain_text("offline")
    await page.goto("about:blank")
    nothing = await page.screenshot(omit_background=True, clip={"x": 0, "y": 0, "width": 8, "height": 8})
    assert corner == nothing


async def test_the_home_page_keeps_its_list_of_rooms_fresh(visit, server):
    await lobby(server)
    ada, _ = await lobby(server, listed=True)
    await ada.send("rename", name=HOSTILE)
    page = await visit(size=PHONE)
    await page.clock.install()
    await page.goto(server.url)
    to_join, to_watch = (page.locator(".listings", has_text=title) for title in ("to join", "to watch"))

    await expect(to_join.get_by_role("listitem")).to_contain_text([HOSTILE])
    await expect(to_join.get_by_role("link", name="Join")).to_have_attribute("href", f"/r/{ada.room['code']}")
    await expect(to_watch).to_be_hidden()
    assert await axe_violations(page) == []

    await ada.start()
    await page.clock.fast_forward(5000)
    await expect(to_join).to_be_hidden()
    await to_watch.get_by_role("link", name="Watch").click()
    await expect(page.locator(".arena-mode")).to_contain_text("This deal is known")
