"""The player's own page: their results, and their identity."""

import re

from playwright.async_api import expect

from impatience.daily.model.calendar import ONE_DAY
from tests.browser.pages import LAN_HOST, PHONE, button, check_screen, dialog, link, rows, sees
from tests.support.daily import GAME, MONDAY, begin_day, board, give_up, win_daily


async def stored_token(page):
    return await page.evaluate("localStorage['impatience.token']")


async def test_an_identity_moves_by_a_private_link_and_can_be_deleted(daily_server, visit):
    server = daily_server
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
    await expect(laptop.locator("img.qr")).to_have_js_property("complete", True)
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


async def test_the_page_catches_up_when_the_player_comes_back_to_it(daily_server, visit):
    ada = await daily_server.client("Ada")
    # Noon UTC on Monday is already Tuesday there.
    page = await visit(f"{daily_server.url}/me", token=ada.token, timezone_id="Pacific/Auckland")
    await button(page, "Previous month").click()
    await give_up(ada)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.locator(".race-line")).to_have_text("0 of 52 cards home8 Jan · Big Forty · Daily")
    await expect(page.get_by_text("December 2045")).to_be_visible()
    await button(page, "Next month").click()
    await expect(link(page, "8 January 2046, played")).to_be_visible()


async def test_a_day_opens_the_game_that_was_played_and_a_removed_entry_is_explained(daily_server, visit):
    server = daily_server
    ada = await server.client("Ada")
    await give_up(ada)
    assert await server.node.stores.leaderboards.remove(GAME, MONDAY, ada.player)
    await begin_day(server, MONDAY + 5 * ONE_DAY)
    await give_up(ada)
    page = await visit(f"{server.url}/daily/forty-thieves", token=ada.token)
    await expect(button(page, "Start")).to_be_visible()
    await link(page, "You").click()
    await expect(link(page, "8 January 2046, played")).to_have_attribute("href", f"/daily/{GAME}/{MONDAY}")
    await expect(link(page, "9 January 2046")).to_have_attribute("href", "/daily/forty-thieves/2046-01-09")
    await expect(page.locator(".race-line", has_text="The operator took")).to_have_text([re.compile("8 Jan")])
