"""The lobby for someone who has just come: their name, the seed, and a small screen."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import at_table, button, check_screen, dialog, take_over
from tests.browser.touch import NARROW, PHONES, TOUCH_SCREEN
from tests.support.races import WIN, lobby, play, race

QUESTION = "What is your name?"
# Within the server's 32 characters as a reader counts them, but not as `maxlength` does.
LONG_BURMESE = "ကျော်စွာမြင့်ထွန်းကျော်ဇေယျာမြင့်မြတ်သူ"


def names(room):
    return [player["name"] for player in room["players"]]


async def test_an_invitee_is_seated_at_once_and_asked_their_name(visit, server):
    (ada,) = await lobby(server, 1)
    page = await visit(f"{server.url}/r/{ada.room['code']}", size=NARROW, **TOUCH_SCREEN)
    await ada.until(lambda room: len(room["players"]) == 2)
    field = page.get_by_label(QUESTION)
    await expect(field).to_be_in_viewport()
    await check_screen(page)
    await field.fill("  ")
    await field.press("Enter")
    await expect(page.get_by_text("A name needs more than spaces.")).to_be_visible()

    await field.clear()
    await page.keyboard.insert_text(LONG_BURMESE)
    await button(page, "I’m ready").tap()
    await ada.until(lambda room: names(room)[1] == LONG_BURMESE and room["players"][1]["status"] == "ready")
    await expect(page.locator(".name-prompt")).to_contain_text(LONG_BURMESE)
    await page.reload()
    await expect(page.locator(".roster li")).to_have_count(2)
    await expect(field).to_be_hidden()


async def test_the_rename_box_takes_a_whole_name_and_refuses_none_in_words(visit, server):
    ada, bo = await lobby(server)
    page = await take_over(visit, server, ada)
    await button(page, "Change your name").click()
    await page.keyboard.press("Delete")
    await page.keyboard.press("Enter")
    await expect(dialog(page)).to_contain_text("A name needs more than spaces.")
    await page.keyboard.insert_text(LONG_BURMESE)
    await page.keyboard.press("Enter")
    await bo.until(lambda room: names(room)[0] == LONG_BURMESE)


async def test_a_ghost_racer_is_asked_their_name(visit, server):
    (ada,) = await race(server, 1)
    await play(ada, WIN["moves"])
    await ada.phase("finished")
    page = await visit(f"{server.url}/ghost/{ada.room['race']}/{ada.player}")
    await page.get_by_label(QUESTION).fill("Grace")
    await page.locator(".ghost-invitation .primary").click()
    await expect(page.locator(".countdown, .track").first).to_contain_text("Grace")


async def test_a_typed_seed_applies_without_use_and_has_one_spelling(visit, server):
    ada, bo = await lobby(server, grade="any")
    page = await take_over(visit, server, ada)
    await page.get_by_text("More settings").click()
    await page.get_by_label("Seed").fill(" l’e\u0301te\u0301\u00a0“x”\u200e")
    await button(page, "Start now").dispatch_event("click")
    await at_table(page)
    await bo.phase("running")
    await bo.send("finish", race=bo.room["race"])
    await button(page.get_by_role("banner"), "Finish").click()
    await button(dialog(page), "Finish").click()
    assert (await bo.phase("finished"))["seed"] == 'l\'été "x"'


async def test_only_the_host_is_told_how_to_start_the_server(visit, server):
    ada, bo = await lobby(server)
    for client, told in ((bo, False), (ada, True)):
        page = await take_over(visit, server, client)
        await expect(page.get_by_text("only on this computer")).to_be_visible()
        await expect(page.get_by_text("--host")).to_be_visible(visible=told)


@pytest.mark.parametrize("size", PHONES)
async def test_a_phone_shows_whole_names_and_a_line_of_chat_from_below_the_fold(visit, server, size):
    ada, bo = await lobby(server)
    await bo.send("rename", name="Plucky Falcon")
    page = await take_over(visit, server, ada, size=size, **TOUCH_SCREEN)
    name = page.locator(".roster .name", has_text="Plucky Falcon")
    assert await name.evaluate("(name) => name.scrollWidth - name.clientWidth") == 0

    await bo.send("chat", text="one minute")
    sign = page.get_by_role("button", name="one minute")
    await expect(sign).to_be_in_viewport()
    await sign.tap()
    await expect(page.get_by_role("log")).to_be_in_viewport()
    await expect(sign).to_be_hidden()


async def test_home_gives_no_time_limit_as_solo_play_has_none(visit, server):
    page = await visit(server.url)
    await expect(page.locator(".games small")).to_have_text(["52 cards", "104 cards", "208 cards"])


@pytest.mark.parametrize("is_program", [False, True])
async def test_the_results_show_whole_names_on_the_narrowest_phone(visit, server, is_program):
    (ada,) = await lobby(server, 1)
    bo = await server.client(bot=is_program)
    await bo.join(ada.room["code"])
    await bo.send("rename", name="Nimble Marten")
    await ada.start()
    for client in (ada, bo):
        await client.phase("running")
        await play(client, WIN["moves"][:12])
        await client.send("finish", race=client.room["race"])
    await ada.phase("finished")
    page = await take_over(visit, server, ada, size=NARROW)
    name = page.locator(".standings .name", has_text="Nimble Marten")
    assert await name.evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
