"""The daily challenge, leagues and the player's page, as a player meets them."""

import re

import pytest
from playwright.async_api import expect

from impatience.daily.model.calendar import ONE_DAY
from impatience.engine import Game
from tests.browser.pages import LAN_HOST, PHONE, at_table, button, check_screen, finish, sees
from tests.browser.table import play, shows
from tests.support.daily import (
    GAME,
    MONDAY,
    TO_FIRST_HOME,
    ask,
    begin_day,
    board,
    column,
    enter,
    give_up,
    set_clock,
    win_daily,
)
from tests.support.races import WIN, eventually

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
async def server(start_server):
    server = await start_server()
    await begin_day(server)
    return server


def rows(page, table="Leaderboard"):
    return page.get_by_role("table", name=table).locator("tbody tr")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def dialog(page):
    return page.get_by_role("dialog")


async def stored_token(page):
    return await page.evaluate("localStorage['impatience.token']")


async def test_a_player_wins_the_daily_and_finds_themself_on_the_board_and_in_a_league(server, visit):
    bo = await server.client("Bo")
    await give_up(bo, TO_FIRST_HOME)
    code = (await ask(bo, "create_league", "league", name=MARKUP))["code"]
    await enter(server, "Stranger", 52, 20_000)

    page = await visit(server.url, name="Ada", permissions=["clipboard-read", "clipboard-write"])
    await page.get_by_role("link", name="Daily challenge").click()
    await button(page, "Start").click()
    await at_table(page)
    server.skip(30)
    await play(page, WIN["moves"])
    await sees(page, "You won!")
    await expect(rows(page)).to_contain_text(["Stranger", "Ada", "Bo"])
    await expect(page.get_by_text("You are 2nd of 3.")).to_be_visible()
    await button(page, "Copy result").click()
    shared = rf"Impatience daily {MONDAY} · Big Forty\n🟩{{10}}\nWon in [\d:.]+ · 2nd of 3\n\S+/daily/{GAME}"
    await expect(button(page, "Copied")).to_be_visible()
    assert re.fullmatch(shared, await page.evaluate("navigator.clipboard.readText()"))
    await check_screen(page)

    await page.goto(f"{server.url}/l/{code.lower()}")
    await sees(page, MARKUP)
    await button(page, "Join this league").click()
    await expect(rows(page)).to_contain_text(["Ada", "Bo"])
    await expect(page.get_by_text("You are 1st of 2.")).to_be_visible()
    await page.get_by_label("Month", exact=True).check()
    await expect(page.get_by_role("columnheader", name="Days")).to_be_visible()
    await expect(rows(page)).to_contain_text(["Ada", "Bo"])
    await check_screen(page)


async def test_a_reload_or_a_second_tab_resumes_and_midnight_changes_nothing(server, visit):
    await begin_day(server, MONDAY, "23:57:10")
    page = await visit(f"{server.url}/daily", name="Ada", timezone_id="Asia/Kolkata", locale="en-US")
    await expect(
        page.get_by_text(re.compile(r"Next deal at 5:30\sAM GMT\+5:30, in [123]\smin"))
    ).to_be_visible()
    stale = await visit(page.url, context=page.context)
    # This tab hears no more of the attempt, and goes on offering Start.
    await expect(button(stale, "Start")).to_be_visible()
    await stale.evaluate("Object.defineProperty(document, 'hidden', { value: true })")

    game = Game.from_seed(GAME, WIN["seed"])
    await button(page, "Start").click()
    await play(page, TO_FIRST_HOME)
    for move in TO_FIRST_HOME:
        game.push(move)
    [room] = server.node.rooms.held.values()
    await eventually(lambda: any(run.best_home for run in room.state.race.runs.values()))
    started_at = room.state.race.starts_at
    await page.reload()
    await shows(page, game)

    await button(stale, "Start").click()
    await shows(stale, game)
    assert (stale.url, room.state.race.starts_at) == (page.url, started_at)
    await sees(page, "Open somewhere else")
    await stale.close()

    await begin_day(server, MONDAY + ONE_DAY, "00:01:00")
    await link(page, "Daily").click()
    await expect(page.get_by_text("Yesterday's attempt is under way")).to_be_visible()
    await link(page, "Resume").click()
    await finish(page)
    await expect(rows(page)).to_contain_text(["Ada"])
    assert (column(await board(server, f"/{MONDAY}"), "home"), (await board(server))["total"]) == ([1], 0)
    await link(page, "All boards").click()
    await expect(button(page, "Start")).to_be_visible()


async def test_a_full_board_is_live_and_paged_and_past_days_can_be_played(server, visit):
    ada = await server.client("Ada")
    await give_up(ada, TO_FIRST_HOME)
    names = ["Twin", "twin", MARKUP, "مرحبا بالعالم", "W" * 32]
    for index in range(104):
        await enter(server, names[index] if index < 5 else f"Racer {index}", 52 - index // 3, 60_000 + index)
    page = await visit(f"{server.url}/daily", token=ada.token, size=PHONE)
    await expect(rows(page)).to_have_count(100)
    await expect(rows(page)).to_contain_text([re.compile(r"Twin#\w{4}"), re.compile(r"twin#\w{4}"), MARKUP])
    await expect(rows(page, "Around you")).to_contain_text(["Racer 102", "Racer 103", "Ada"])
    await expect(page.get_by_role("img", name=re.compile("0 to 4 cards home: 1 player, you"))).to_be_visible()
    await button(page, "Lower places").click()
    await expect(rows(page)).to_have_count(5)
    await enter(server, "Newcomer", 0, 0)
    await expect(rows(page).last).to_contain_text("Newcomer")
    await check_screen(page)

    set_clock(server, MONDAY + ONE_DAY)
    await page.reload()
    await expect(page.get_by_text("No results yet")).to_be_visible()
    await button(page, "Earlier").click()
    await expect(rows(page).get_by_label("Replay of")).to_have_count(100)
    await button(page, "Play this deal").click()
    await shows(page, Game.from_seed(GAME, WIN["seed"]))
    await expect(page.get_by_text("Known deal · unranked").first).to_be_attached()


async def test_a_win_that_is_left_off_says_why(start_server, visit):
    server = await start_server(fastest_action_ms=10_000)
    await begin_day(server)
    script = await server.client("Script")
    room = await win_daily(server, script, seconds=0)
    page = await visit(f"{server.url}/r/{room['code']}", token=script.token)
    await expect(page.locator("main").get_by_text(room["left_off"])).to_be_visible()
    await expect(page.get_by_text("No results yet")).to_be_visible()


async def test_a_league_is_founded_tended_and_left(server, visit, expected_errors):
    page = await visit(f"{server.url}/daily", name="Ada")
    await button(page, "New league").click()
    await page.get_by_label("The league's name").fill("Friday club")
    await button(page, "Create").click()
    await button(page, "Invite friends").click()
    address = await page.get_by_label("League link").input_value()
    await page.keyboard.press("Escape")
    await ask(await server.client("Bo"), "join_league", "league", code=address)
    await page.get_by_role("button", name=re.compile("Remove .Bo")).click()
    await button(dialog(page), "Remove").click()
    await expect(page.get_by_text("League · 1 member")).to_be_visible()
    expected_errors.append("status of 404")
    await button(page, "Leave league").click()
    await button(dialog(page), "Leave").click()
    await sees(page, "Daily challenge")
    await page.goto(address)
    await sees(page, "No such league")


async def test_an_identity_moves_by_a_private_link_and_can_be_deleted(server, visit):
    ada = await server.client("Ada")
    await win_daily(server, ada)
    await begin_day(server, MONDAY + ONE_DAY)
    await give_up(ada)
    site, requested = f"http://{LAN_HOST}:{server.port}", []
    laptop = await visit(token=ada.token)
    phone = await visit(name="Guest", size=PHONE)
    for page in (laptop, phone):
        page.on("request", lambda request: requested.append(request.url.partition("#")[0]))
    await laptop.goto(f"{site}/me")
    await expect(laptop.locator(".figures dd")).to_have_text(["2", "2", "2", "1"])
    for day in ("8 January 2046, won", "9 January 2046, played"):
        await expect(link(laptop, day)).to_be_visible()
    await expect(rows(laptop, "Best times").first).to_contain_text(re.compile(r"Big Forty1:\d\d"))
    await check_screen(laptop)
    await button(laptop, "Use another device").click()
    await laptop.wait_for_function("document.querySelector('img.qr')?.complete")
    assert await laptop.evaluate("document.querySelector('img.qr').naturalWidth")
    address = await laptop.get_by_label("Private link").input_value()
    await laptop.keyboard.press("Escape")

    await phone.goto(address[:-1])
    await sees(phone, "This link does not work")
    own = await stored_token(phone)
    await phone.goto(address)
    await sees(phone, re.compile("Play as .Ada"))
    assert (phone.url, await stored_token(phone)) == (f"{site}/link", own)
    assert (await server.client(token=own)).name == "Guest"
    await button(phone, "Switch player").click()
    await sees(phone, "Ada")
    await expect(phone.locator(".figures dd")).to_have_text(["2", "2", "2", "1"])
    assert [url for url in requested if ada.token.partition(".")[2] in url] == []

    await button(phone, "Delete my data").click()
    await button(dialog(phone), "Delete").click()
    await expect(phone.locator(".figures dd")).to_have_text(["0"] * 4)
    await laptop.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(laptop.locator(".figures dd")).to_have_text(["0"] * 4)
    assert (await board(server, "/2046-01"))["total"] == 0
