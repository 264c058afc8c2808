"""Race a bot and Play solo: choosing, being remembered, and stepping up or down."""

from playwright.async_api import expect

from tests.browser.pages import PHONE, at_table, button, check_screen, dialog, finish
from tests.support.daily import GAME
from tests.support.races import WIN


def choices(page, of):
    return page.get_by_role("button", name={"bot": "Choose the bot", "solo": "Choose the deal"}[of])


async def stock(server, *grades):
    for grade in grades:
        await server.node.stores.deals.add(f"{GAME}:{grade}", [WIN["seed"]] * 4, 4)


async def test_a_bot_and_a_grade_are_chosen_remembered_and_stepped_down_from(visit, no_search, server):
    await stock(server, "medium", "contest")
    page = await visit(server.url, name="Ada", size=PHONE)
    await choices(page, "bot").click()
    await page.get_by_role("radio", name="Sharp").check()
    await page.get_by_role("radio", name="Contest").check()
    await expect(dialog(page)).to_contain_text("Careful play wins")
    await check_screen(page)

    await page.reload()
    await expect(choices(page, "bot")).to_have_text("Sharp · Contest")
    await expect(choices(page, "solo")).to_have_text("Medium")
    await button(page, "Race a bot").click()
    await expect(page.locator(".countdown")).to_be_visible()
    server.skip(3)
    await at_table(page)
    await expect(page.locator(".race")).to_contain_text("Sharp bot")
    await expect(page.locator(".race-title")).to_contain_text("contest")

    await finish(page)
    await button(page, "End the race").click()
    await button(page, "Step down to Medium").click()
    await at_table(page)
    await expect(page.locator(".race-title")).to_contain_text("medium")
    await page.goto(server.url)
    await expect(choices(page, "bot")).to_have_text("Sharp · Medium")


async def test_solo_play_starts_from_its_dialog_and_steps_in_one_tap(visit, no_search, server):
    await stock(server, "easy", "medium")
    page = await visit(server.url, size=PHONE)
    await choices(page, "solo").click()
    await button(dialog(page), "Play").click()
    await finish(page)
    await button(page, "Step down to Easy").click()
    await expect(page.locator(".race-title")).to_contain_text("easy")
    await page.go_back()
    await expect(choices(page, "solo")).to_have_text("Easy")
