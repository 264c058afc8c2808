"""Pausing a solo game."""

from playwright.async_api import expect

from impatience.engine import Game
from tests.browser.link import Link
from tests.browser.pages import PHONE, at_table, button, check_screen, sees, take_over
from tests.browser.table import set_auto_play, shows, turned
from tests.support.races import WIN, race


def after_draws(count):
    game = Game.from_seed("big-forty", WIN["seed"])
    for _ in range(count):
        game.push("draw")
    return game


async def test_a_pause_hides_every_card_and_holds_the_clock_through_a_reload(visit, server):
    (ada,) = await race(server, 1, solo=True)
    fan = await visit(f"{server.url}/w/{ada.room['watch_code']}", size=PHONE)
    page = await take_over(visit, server, ada, size=PHONE)
    await at_table(page)
    await set_auto_play(page, False)
    await expect(fan.locator(".tile")).to_be_visible()
    await page.keyboard.press("d")
    await turned(page)
    await expect(page.locator("#announcements")).to_contain_text("Drew")

    await button(page, "Pause").click()
    await expect(button(page, "Resume")).to_be_focused()
    await expect(fan.get_by_text("The game is paused.")).to_be_visible()
    await expect(fan.locator(".tile")).to_have_count(0)
    await expect(page.locator("[data-card], [data-pile]")).to_have_count(0)
    await expect(page.locator("#announcements")).to_have_text("Paused")
    await check_screen(page)

    stopped_at = await page.get_by_role("timer").inner_text()
    server.skip(600)
    await page.reload()
    await sees(page, "Paused")
    await expect(page.get_by_role("timer")).to_have_text(stopped_at)
    await page.keyboard.press("p")
    await shows(page, after_draws(1))
    await expect(fan.locator(".tile")).to_be_visible()


async def test_a_move_that_another_devices_pause_overtook_is_played_after_it(visit, server):
    (ada,) = await race(server, 1, solo=True)
    code, page = ada.room["code"], await visit(token=ada.token, size=PHONE)
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{code}")
    await at_table(page)
    await set_auto_play(page, False)
    link.alter = lambda message: None if message["type"] == "move" else message
    await page.keyboard.press("d")
    await link.until(lambda: link.actions)

    laptop = await server.client(token=ada.token)
    await laptop.send("pause", race=(await laptop.join(code))["race"])
    await laptop.until(lambda room: room["paused_at"])
    link.alter = lambda message: message
    await page.reload()
    await link.until(lambda: any(message.get("key") == "game_is_paused" for message in link.received))
    await button(page, "Resume").click()
    await shows(page, after_draws(1))


async def test_a_pause_on_a_stalled_link_says_so_and_is_sent_again(visit, server):
    (ada,) = await race(server, 1, solo=True)
    page = await visit(token=ada.token, size=PHONE)
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await at_table(page)
    link.up.clear()
    await button(page, "Pause").click()
    await expect(page.locator(".toast")).to_contain_text("has not reached the server")
    await link.cut()
    await expect(button(page, "Resume")).to_be_visible()


async def test_home_leads_back_to_a_paused_game_after_another(visit, server):
    (ada,) = await race(server, 1, solo=True)
    page = await take_over(visit, server, ada, size=PHONE)
    await at_table(page)
    await button(page, "Pause").click()
    await sees(page, "Paused")
    await page.goto(server.url)
    await button(page, "Play solo").click()
    await at_table(page)
    await page.goto(server.url)
    await expect(page.get_by_role("link", name="Back to your game in progress")).to_be_visible()
    await page.get_by_role("link", name="Paused: Big Forty").click()
    await button(page, "Resume").click()
    await shows(page, after_draws(0))
    await page.goto(server.url)
    await expect(page.locator(".resume")).to_have_count(1)
