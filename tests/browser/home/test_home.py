"""The home page."""

from playwright.async_api import expect

from tests.browser.pages import button, sees
from tests.support.races import lobby


async def test_the_chosen_game_is_remembered_and_is_the_one_that_the_room_gets(visit, server):
    page = await visit(server.url)
    await page.get_by_role("radio", name="4 decks").check()
    await page.reload()
    await expect(page.get_by_role("radio", name="4 decks")).to_be_checked()
    await button(page, "Race your friends").click()
    await expect(page.get_by_role("combobox", name="Game")).to_have_value("forty-thieves-4")


async def test_the_rules_and_the_daily_open_on_the_chosen_game(visit, server):
    page = await visit(server.url, forced_colors="active")
    await page.get_by_role("radio", name="FreeCell").check()
    await page.get_by_role("link", name="Rules").focus()
    await expect(page.locator(".other-game:has(:checked)")).to_have_css("outline-style", "solid")
    await page.keyboard.press("Enter")
    await sees(page, "Park cards in the cells")
    await page.get_by_role("link", name="Daily").click()
    await sees(page, "Daily challenge")
    await expect(page.get_by_role("radio", name="FreeCell")).to_be_checked()


async def test_a_room_that_is_listed_while_a_code_is_being_typed_can_be_joined(visit, server):
    page = await visit(server.url)
    field = page.get_by_label("Room code or link")
    await field.fill("K7M")
    (ada,) = await lobby(server, 1, listed=True)
    join = page.get_by_role("link", name="Join the room of")
    await expect(join).to_be_visible()
    await expect(field).to_be_focused()
    await expect(field).to_have_value("K7M")
    await join.click()
    await sees(page, f"Room code {ada.room['code']}")
