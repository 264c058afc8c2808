"""The daily challenge, as a player meets it."""

import re

from playwright.async_api import expect

from impatience.daily.model.calendar import ONE_DAY
from impatience.engine import Game
from tests.browser.link import Link
from tests.browser.pages import PHONE, at_table, button, check_screen, finish, link, rows, sees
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


async def test_a_player_wins_the_daily_and_finds_themself_on_the_board_and_in_a_league(daily_server, visit):
    server = daily_server
    bo = await server.client("Bo")
    await give_up(bo, TO_FIRST_HOME)
    code = (await ask(bo, "create_league", "league", name=MARKUP))["code"]
    await enter(server, "Stranger", 52, 20_000)

    page = await visit(server.url, name="Ada", permissions=["clipboard-read", "clipboard-write"])
    await page.get_by_role("link", name="Daily challenge").click()
    await expect(page.locator(".playing-as")).to_contain_text("Ada")
    await button(page, "Start").click()
    await at_table(page)
    server.skip(30)
    await play(page, WIN["moves"])
    await sees(page, "You won!")
    await expect(rows(page)).to_contain_text(["Stranger", "Ada", "Bo"])
    await expect(page.get_by_text("You are 2nd of 3.")).to_be_visible()
    await button(page, "Copy result").click()
    result = r"Won in [\d:.]+ · 2nd of 3 on the public leaderboard"
    shared = rf"Impatience daily {MONDAY} · Big Forty\n🟩{{10}}\n{result}\n\S+/daily/{GAME}"
    await expect(button(page, "Copied")).to_be_visible()
    assert re.fullmatch(shared, await page.evaluate("navigator.clipboard.readText()"))
    await check_screen(page)

    await page.goto(f"{server.url}/l/{code.lower()}")
    await sees(page, MARKUP)
    await button(page, "Join this club").click()
    await expect(rows(page)).to_contain_text(["Ada", "Bo"])
    await expect(page.get_by_text("You are 1st of 2.")).to_be_visible()
    await page.get_by_label("Month", exact=True).check()
    await expect(page.get_by_role("columnheader", name="Days")).to_be_visible()
    await expect(rows(page)).to_contain_text(["Ada", "Bo"])
    await check_screen(page)


async def test_a_reload_or_a_second_tab_resumes_and_midnight_changes_nothing(daily_server, visit):
    server = daily_server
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
    await link(page, "All leaderboards").click()
    await expect(button(page, "Start")).to_be_visible()


async def test_a_full_board_is_live_and_paged_and_past_days_can_be_played(daily_server, visit):
    server = daily_server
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
    assert room["left_off"]
    await expect(page.locator("main").get_by_text("faster than a person can play")).to_be_visible()
    await expect(button(page, "Copy result")).to_have_count(0)
    await expect(page.get_by_text("No results yet")).to_be_visible()


async def test_a_result_on_one_device_shows_on_another_and_nothing_is_polled(daily_server, visit):
    server, fetched = daily_server, []
    fan = await visit(name="Bo")
    fan.on("request", lambda request: fetched.append(request.url))
    socket = await Link.around(fan)
    await fan.clock.install()
    await fan.goto(f"{server.url}/daily")
    await expect(fan.get_by_text("No results yet")).to_be_visible()

    player = await visit(f"{server.url}/daily", name="Ada")
    await button(player, "Start").click()
    await at_table(player)
    await finish(player)
    await expect(rows(fan)).to_contain_text(["Ada"])
    await sees(fan, "How it went")

    for _ in range(6):
        await fan.clock.fast_forward(3000)
        await enter(server, "Cy", 52, 60_000)
    await expect(rows(fan)).to_have_count(7)
    assert [url for url in fetched if "/api/" in url] == [f"{server.url}/api/session"]
    assert [len(socket.requests(kind)) for kind in ("hello", "follow_leaderboard", "profile")] == [1, 1, 1]


async def test_only_the_leaderboard_on_show_is_followed_even_after_a_reconnect(daily_server, visit):
    server = daily_server
    await enter(server, "Ada", 52, 60_000)
    page = await visit()
    socket = await Link.around(page)
    await page.goto(f"{server.url}/daily")
    # A connection may have eight follows.
    for step in ["Earlier"] * 9 + ["Later"] * 9:
        await button(page, step).click()
    await expect(rows(page)).to_contain_text(["Ada"])

    await socket.cut()
    await enter(server, "Bo", 52, 50_000)
    await expect(rows(page)).to_contain_text(["Bo", "Ada"])
    await link(page, "Rules").click()
    await socket.cancelled("follow_leaderboard")


async def test_an_attempt_that_ends_on_another_device_shows_its_result(daily_server, visit):
    ada = await daily_server.client("Ada")
    await ada.daily(GAME)
    page = await visit(f"{daily_server.url}/daily", token=ada.token)
    await expect(link(page, "Resume")).to_be_visible()
    await give_up(ada, TO_FIRST_HOME)
    await expect(page.locator(".daily-score")).to_have_text("1 of 52 cards home")


async def test_an_open_page_turns_over_at_midnight(daily_server, visit):
    server = daily_server
    await begin_day(server, MONDAY, "23:59:00")
    ada = await server.client("Ada")
    await give_up(ada)
    page = await visit(token=ada.token)
    await page.clock.install()
    await page.goto(f"{server.url}/daily")
    await expect(rows(page)).to_contain_text(["Ada"])
    await expect(link(page, "Your game")).to_be_visible()

    server.skip(60)
    await page.clock.fast_forward(60_000)
    await expect(page.locator(".page-title")).to_contain_text("Tuesday 9 January")
    await expect(page.get_by_text("No results yet")).to_be_visible()
    await expect(button(page, "Start")).to_be_visible()


async def test_leaving_while_the_deal_is_being_found_starts_no_attempt(no_search, server, visit):
    page = await visit()
    socket = await Link.around(page)
    await page.goto(f"{server.url}/daily")
    await button(page, "Start").click()
    await expect(button(page, "Dealing…")).to_be_disabled()
    await link(page, "Rules").click()
    await socket.until(lambda: any(each.get("code") == "cancelled" for each in socket.received))

    await link(page, "Daily").click()
    await expect(button(page, "Start")).to_be_enabled()
    assert len(socket.requests("hello")) == 1


async def test_the_month_view_turns_over_at_midnight_too(daily_server, visit):
    server = daily_server
    await begin_day(server, MONDAY, "23:59:00")
    page = await visit()
    await page.clock.install()
    await page.goto(f"{server.url}/daily")
    await expect(page.locator(".page-title")).to_contain_text("Monday 8 January · Easy")
    await page.get_by_label("Month", exact=True).check()
    server.skip(60)
    await page.clock.fast_forward(60_000)
    await expect(page.locator(".page-title .eyebrow")).to_have_text("Tuesday 9 January")
