"""A club's year, as its owner and a newcomer see it."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, at_table, button, check_screen, dialog, finish, link, rows, sees
from tests.browser.table import play
from tests.support.ratings import deal_the_known_win
from tests.support.tournaments import begin, moves_to, people, play_round


async def founded(server, visit, count=2, **options):
    """The owner's page, the club's code, and its members."""
    ada, *others = members = await people(server, count)
    code = (await ada.request("create_league", name="The Knaves"))["code"]
    for member in others:
        await member.request("join_league", code=code)
    return await visit(f"{server.url}/l/{code}", token=ada.token, **options), code, members


async def test_a_newcomer_asks_is_admitted_promoted_banned_and_forgiven(server, visit):
    owner, *_ = await founded(server, visit, 1)
    await button(owner, "Club settings").click()
    await owner.get_by_role("switch", name="Approve new members").click()
    await owner.get_by_label("Webhook address").fill("https://example.org/hook")
    await button(owner, "Save").click()
    await expect(dialog(owner).get_by_role("alert")).to_contain_text("only to: https://discord.com")
    await check_screen(owner)
    await owner.get_by_label("Webhook address").fill("")
    await button(owner, "Save").click()

    newcomer = await visit(owner.url, name="Bo", size=PHONE)
    await button(newcomer, "Ask to join").click()
    await expect(newcomer.get_by_text("a moderator has yet to agree")).to_be_visible()
    await check_screen(newcomer)
    await sees(owner, "Asking to join")
    await check_screen(owner)
    await owner.get_by_role("button", name=re.compile("Admit .Bo")).click()
    await owner.get_by_role("button", name=re.compile("Manage .Bo")).click()
    await check_screen(owner)
    await button(owner, "Make a moderator").click()
    await expect(button(newcomer, "New tournament")).to_be_visible()

    await button(newcomer, "Club room").click()
    await newcomer.get_by_label("Message", exact=True).fill("An insult")
    await newcomer.keyboard.press("Enter")
    await button(owner, "Club room").click()
    await owner.get_by_role("log").get_by_role("button").click()
    await owner.get_by_role("button", name=re.compile("Ban .Bo. from the club")).click()
    await button(dialog(owner), "Ban").click()
    await sees(newcomer, "You were removed from this room")
    await expect(owner.get_by_role("log")).to_be_empty()
    await link(owner, "Club page").click()
    await owner.get_by_text("Banned", exact=True).click()
    await owner.get_by_role("button", name=re.compile("Lift the ban on .Bo")).click()
    await expect(owner.get_by_text("Banned", exact=True)).to_have_count(0)


async def test_a_season_is_fed_by_the_room_and_a_tournament(server, visit, monkeypatch):
    deal_the_known_win(monkeypatch)
    page, code, (ada, bo, cy) = await founded(
        server, visit, 3, permissions=["clipboard-read", "clipboard-write"]
    )
    await button(page, "New season").click()
    await page.get_by_label("The season's name").fill("Winter")
    await page.get_by_label("First day").fill("2020-01-01")
    await check_screen(page)
    await button(page, "Save").click()
    await expect(page.get_by_text("Nothing has been played")).to_be_visible()
    await play_round(await begin(ada, [bo, cy], club=code), 1, {bo: 2, cy: 1})
    await expect(rows(page, "Season")).to_contain_text(["Bo", "Cy"])

    await bo.request("club_room", code=code)
    await bo.request("configure", grade="any", countdown=0)
    await button(page, "Club room").click()
    await sees(page, "Club room")
    await check_screen(page)
    await bo.start()
    await at_table(page)
    await play(page, moves_to(1))
    await bo.move("draw")
    await bo.finish()
    await finish(page)
    await button(page, "Copy as text").click()
    assert re.match("Big Forty\n1. .Ada.: 1 home in", await page.evaluate("navigator.clipboard.readText()"))
    await check_screen(page)
    await button(page, "Leave").click()
    await expect(rows(page, "Season")).to_have_text(["1Adayou1001", "1Bo0101", "3Cy0000"])

    await button(page, "New tournament").click()
    await page.get_by_label("The tournament's name").fill("Every Friday")
    await page.get_by_label("Start", exact=True).fill(
        await page.get_by_label("Start", exact=True).get_attribute("min")
    )
    await page.get_by_role("switch", name="Repeat every week").click()
    await dialog(page).get_by_text("More settings").click()
    await check_screen(page)
    await button(page, "Create").click()
    await link(page, "The Knaves").click()
    await expect(page.get_by_role("link", name=re.compile("Every Friday.*weekly"))).to_be_visible()
    await expect(rows(page, "Season")).to_have_count(3)
    await check_screen(page)
