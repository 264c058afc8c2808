"""Every screen is accessible and fits the window, whatever the players call themselves."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, at_table, button, check_screen, lane, sees, take_over
from tests.support.races import WIN, lobby, play

MARKUP, WIDE = "<img src=x onerror=alert(1)>", "W" * 32
HOSTILE = [WIDE, WIDE, MARKUP, "مرحبا بالعالم", "👩‍👩‍👧‍👦🎉", "\u202eevil"]


async def test_the_pages_outside_a_room(visit, server):
    page = await visit(server.url, name=WIDE)
    await expect(page.get_by_role("radio")).to_have_count(6)
    await check_screen(page)
    await page.get_by_role("link", name="Rules").click()
    await page.get_by_role("link", name="Forty Thieves", exact=True).click()
    await expect(page.get_by_role("article")).to_contain_text("104 cards")
    await check_screen(page)
    await page.goto(f"{server.url}/no/such/page")
    await sees(page, "No such page")
    await page.goto(f"{server.url}/r/ZZZZZZ")
    await sees(page, "No such room")
    await check_screen(page)


async def test_preferences_are_remembered(visit, server):
    page = await visit(server.url)
    await button(page, "Preferences").click()
    await check_screen(page)
    await page.get_by_label("Dark").check()
    await page.get_by_label("Four-colour cards").check()
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    await button(page, "Preferences").click()
    await expect(page.get_by_label("Four-colour cards")).to_be_checked()


async def test_a_full_room_with_hostile_names_from_lobby_to_results(visit, server):
    host, *others, last = await lobby(server, 32, countdown=60)
    for client, name in zip(others, HOSTILE, strict=False):
        await client.send("rename", name=name)
        await client.receive("renamed")
        await client.send("chat", text=name * 6)
    page = await take_over(visit, server, last)
    stranger = await visit(page.url)
    await sees(stranger, "This room is full")
    await stranger.close()

    await expect(page.locator(".roster li")).to_have_count(32)
    await expect(page.get_by_role("log")).to_contain_text(MARKUP * 6)
    await check_screen(page)
    await page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    twin = page.locator(".roster .whole-name").filter(has_text="(2)")
    assert await twin.evaluate("(name) => name.scrollWidth <= name.clientWidth"), "The (2) is cut off."

    await host.send("start")
    await expect(page.locator(".countdown")).to_contain_text("and 24 more")
    await check_screen(page)

    server.skip(60)
    await at_table(page)
    for client in others[:3]:
        await client.phase("running")
        await play(client, WIN["moves"][:5])
    await expect(lane(page, others[2])).to_contain_text(f"{MARKUP}2 home")
    await check_screen(page)
    await page.get_by_role("button", name="Race track").click()
    await expect(lane(page, last)).to_be_in_viewport()
    await expect(lane(page, others[0])).to_be_in_viewport()
    await check_screen(page)
    await page.keyboard.press("Escape")
    await button(page, "Menu").click()
    await check_screen(page)

    server.skip(600)
    await sees(page, re.compile(f"{WIDE}.* wins"))
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(page.locator(".chart-line")).to_have_count(32)
    await page.get_by_text("Seed and commitment").click()
    await check_screen(page)
    await expect(page.locator("main img")).to_have_count(0)
