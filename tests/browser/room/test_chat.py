"""The chat of a room: what its host can do there, and what counts as unread."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, at_table, button, check_screen, dialog, sees, take_over
from tests.browser.touch import NARROW, TOUCH_SCREEN
from tests.support.races import lobby, race


async def open_menu(page, text):
    await page.get_by_role("log").locator("p", has_text=text).get_by_role("button").click()
    return dialog(page).get_by_role("button")


async def test_the_host_removes_a_spectator_and_a_leaver_by_their_lines(visit, server):
    ada, bo, cy = await lobby(server, 3)
    await ada.send("chat", text="Welcome")
    await bo.send("chat", text="A parting shot that is long enough to take up more than one line")
    await bo.send("leave")
    spectator = await visit(f"{server.url}/w/{ada.room['watch_code']}", name="Heckler")
    await spectator.get_by_label("Message", exact=True).fill("Boo")
    await spectator.keyboard.press("Enter")
    guest = await take_over(visit, server, cy)
    await expect(await open_menu(guest, "Boo")).to_have_text(["", re.compile("Mute .Heckler")])

    page = await take_over(visit, server, ada, size=NARROW, **TOUCH_SCREEN)
    for text in ("Boo", "A parting shot"):
        items = await open_menu(page, text)
        await check_screen(page)
        await items.filter(has_text="from the room").tap()
        await button(dialog(page), "Remove").tap()
        await expect(guest.locator(".chat-log")).not_to_contain_text(text)
    await sees(spectator, "You were removed from this room")
    await sees(await visit(page.url, token=bo.token), "You were removed from this room")


async def test_only_the_lines_of_others_are_unread(visit, server):
    ada, bo = await race(server)
    page = await take_over(visit, server, ada)
    await at_table(page)
    await page.get_by_label("Message", exact=True).fill("Good luck")
    await page.keyboard.press("Enter")
    await expect(page.locator(".chat-log .mine")).to_contain_text("Good luck")
    await page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    await page.evaluate("new Promise(requestAnimationFrame)")
    await expect(page.locator(".chat-button")).not_to_have_class(re.compile("unread"))

    await bo.send("chat", text="You too")
    await expect(page.locator(".chat-button")).to_have_class(re.compile("unread"))


async def test_one_person_is_muted_for_good_and_a_line_is_deleted_for_all(visit, server):
    ada, bo, cy = await lobby(server, 3)
    await bo.request("chat", text="Spam")
    await cy.request("chat", text="A slip")
    page = await take_over(visit, server, ada)
    await (await open_menu(page, "Spam")).filter(has_text="Mute").click()
    await bo.request("chat", text="More spam")
    await cy.request("chat", text="Hello")
    await page.reload()
    await (await open_menu(page, "A slip")).filter(has_text="Delete").click()
    await expect(page.get_by_role("log").locator("p")).to_contain_text(["Hello"])
    await expect(page.get_by_role("log").locator("p")).to_have_count(1)
    await check_screen(page)

    await page.get_by_role("button", name=re.compile("Unmute .Bo")).click()
    await expect(page.get_by_role("log").locator("p")).to_contain_text(["Spam", "More spam", "Hello"])
    assert len((await bo.sync())["chat"]) == 3
