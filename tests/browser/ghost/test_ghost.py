"""Ghosts: from "Beat my time" to the two runs compared."""

import re

from playwright.async_api import expect

from tests.browser import table
from tests.browser.arena import HOSTILE, end, game_after
from tests.browser.pages import PHONE, at_table, button, check_screen, finish, sees, take_over
from tests.support.races import WIN, play, race

MOVES = WIN["moves"]


async def recorded_run(server):
    """One card home after ten minutes, and two after twenty."""
    [ada] = await race(server, 1, time_limit=None)
    await ada.send("rename", name=HOSTILE)
    for part in (MOVES[:1], MOVES[1:5]):
        server.skip(600)
        await play(ada, part)
    return ada, await end([ada])


async def after_countdown(page, server):
    await expect(page.locator(".countdown, .race")).to_be_visible()
    server.skip(3)
    await at_table(page)


async def test_a_friend_races_a_ghost_later_and_sees_the_two_compared(visit, server):
    ada, _ = await recorded_run(server)
    results = await take_over(visit, server, ada, size=PHONE)
    await button(results, "Beat my time").click()
    url = await results.get_by_role("textbox", name="Beat my time").input_value()
    await results.close()

    page = await visit(url, name="Bo", size=PHONE)
    await sees(page, HOSTILE)
    await expect(page.get_by_text("2 of 52 cards home in 20:")).to_be_visible()
    await check_screen(page)
    await button(page, "Race the ghost").click()
    await expect(page.locator("#announcements")).to_contain_text("The race is about to start.")
    await after_countdown(page, server)
    await expect(page.get_by_role("banner")).to_contain_text("Known deal · unranked")
    await table.shows(page, game_after([]))
    await expect(button(page, "Hint")).to_have_count(0)
    ghost = page.locator('.track [data-player="ghost"]')
    await expect(ghost).to_contain_text(f"{HOSTILE}ghost0 home")

    server.skip(610)
    await page.reload()
    await expect(ghost).to_contain_text("ghost1 home")
    await table.play(page, MOVES[:5])
    await finish(page)
    await sees(page, "You beat the ghost!")
    await expect(page.locator(".verdict")).to_contain_text(
        re.compile(r"both got 2 cards home, and you were \S+ faster")
    )
    await expect(page.locator(".standings .name")).to_have_text(["Bo", HOSTILE])
    await expect(page.get_by_role("table", name="Split times").locator(".behind")).to_have_count(1)
    await expect(page.locator(".chart-line")).to_have_count(2)
    await check_screen(page)

    await button(page, "Race it again").click()
    await after_countdown(page, server)
    await expect(ghost).to_contain_text("ghost0 home")
    await finish(page)
    await sees(page, "The ghost wins")
    await expect(page.locator(".verdict")).to_contain_text("2 fewer than the ghost")


async def test_your_own_ghost_has_a_lane_of_its_own_and_moves_as_you_watch(visit, server):
    ada, race_id = await recorded_run(server)
    await ada.create("big-forty", ghost={"race": race_id, "player": ada.player})
    await ada.start()
    await ada.close()
    page = await visit(token=ada.token, size=PHONE)
    await page.clock.install()
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    strip = page.locator(".strip")
    await expect(strip.locator(".avatar")).to_have_count(2)
    server.skip(1500)
    await page.clock.fast_forward(1_500_000)
    await expect(strip.locator(".strip-rival b")).to_have_text("2")
    await expect(page.locator("#announcements")).to_contain_text("The ghost stopped with 2 cards home.")


async def test_a_ghost_that_is_unknown_or_not_yet_open_says_so(visit, server, expected_errors):
    expected_errors.append("status of 403")
    [ada] = await race(server, 1)
    page = await visit(f"{server.url}/ghost/{ada.room['race']}/nobody", size=PHONE)
    await sees(page, "No ghost yet")
    await end([ada])
    await button(page, "Try again").click()
    await sees(page, "No such ghost")


async def losing_to_a_restarted_ghost(server):
    """Bo has one card home, against a ghost that had two and then restarted."""
    [ada] = await race(server, 1, undo="free")
    await play(ada, MOVES[:5])
    await ada.restart()
    ghost = {"race": await end([ada]), "player": ada.player}
    bo = await server.client("Bo")
    await bo.create("big-forty", ghost=ghost)
    await bo.start()
    await play(bo, MOVES[:1])
    server.skip(60)
    return bo


async def test_a_ghosts_lane_ends_at_its_best_and_a_failed_fetch_gives_no_verdict(
    visit, server, expected_errors
):
    expected_errors.append("status of 503")
    page = await take_over(visit, server, await losing_to_a_restarted_ghost(server), size=PHONE)
    await expect(page.locator(".strip-rival")).to_have_text("Ada2")
    await expect(page.locator(".strip-place")).to_have_text("2nd · 1")

    await page.route("**/api/races/*", lambda route: route.fulfill(status=503))
    await page.reload()
    await expect(page.locator(".strip-rival")).to_have_text("Ghost2")
    await finish(page)
    await sees(page, "The ghost did not load")
    await page.unroute("**/api/races/*")
    await button(page, "Try again").click()
    await sees(page, "The ghost wins")


async def test_spectators_and_the_replay_see_the_ghost_and_its_win(visit, server):
    bo = await losing_to_a_restarted_ghost(server)
    page, overlay = [await visit(f"{server.url}/{to}/{bo.room['watch_code']}") for to in ("w", "overlay")]
    for each in (page, overlay):
        await expect(each.locator(".lane .name")).to_have_text(["Ada", "Bo"])
    await expect(page.locator(".wall-grid .tile")).to_have_count(2)
    await end([bo])
    await expect(page.locator(".outcome")).to_contain_text("The ghost wins")

    await page.get_by_role("link", name="Replay").click()
    await sees(page, "Checked in your browser")
    await expect(page.locator(".wall-grid .tile")).to_have_count(2)
    await page.keyboard.press("End")
    await expect(page.locator(".outcome")).to_contain_text("The ghost wins")
    await expect(page.locator(".lane .name")).to_have_text(["Ada", "Bo"])
