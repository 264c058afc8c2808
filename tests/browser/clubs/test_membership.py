"""A club's page, from its founding to its end."""

import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, button, dialog, rows, sees
from tests.support.daily import TO_FIRST_HOME, ask, give_up


async def test_a_club_is_founded_tended_and_left(daily_server, visit):
    server = daily_server
    page = await visit(f"{server.url}/daily", name="Ada")
    await button(page, "New club").click()
    await page.get_by_label("The club's name").fill("Friday club")
    await button(page, "Create").click()
    await button(page, "Invite").click()
    address = await page.get_by_role("textbox", name="Club link").input_value()
    await page.keyboard.press("Escape")
    await ask(await server.client("Bo"), "join_league", "league", code=address)
    await page.get_by_role("button", name=re.compile("Manage .Bo")).click()
    await button(dialog(page), "Ban").click()
    await button(page.get_by_role("dialog", name="Ban this member?"), "Ban").click()
    await expect(page.get_by_text("Club · 1 member")).to_be_visible()
    await button(page, "Leave club").click()
    await button(dialog(page), "Leave").click()
    await sees(page, "Tournaments and clubs")
    await page.goto(address)
    await sees(page, "No such club")


async def test_an_open_page_sees_members_come_and_go_and_the_club_end(daily_server, visit):
    server, fetched = daily_server, []
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = (await ask(ada, "create_league", "league", name="Friday club"))["code"]
    await give_up(bo, TO_FIRST_HOME)
    page = await visit(size=PHONE)
    page.on("request", lambda request: fetched.append(request.url))
    await page.goto(f"{server.url}/l/{code}")
    await expect(page.get_by_text("No results yet")).to_be_visible()

    await ask(bo, "join_league", "league", code=code)
    await expect(page.get_by_text("Club · 2 members")).to_be_visible()
    await expect(rows(page)).to_contain_text(["Bo"])
    await expect(rows(page).locator(".place")).to_have_css("font-weight", "700")
    await ask(ada, "leave_league", "left_league", code=code)
    await expect(page.get_by_role("listitem")).to_have_text(["Boowner"])
    await ask(bo, "leave_league", "left_league", code=code)
    await sees(page, "No such club")
    assert [url for url in fetched if "/api/" in url] == [f"{server.url}/api/session"]


async def test_a_wrong_code_is_refused_in_the_form_and_a_link_joins(daily_server, visit):
    league = await ask(await daily_server.client(), "create_league", "league", name="Friday club")
    page = await visit(f"{daily_server.url}/me")
    await button(page, "Join one").click()
    await page.keyboard.type("ZZZZZZZZ\n")
    await expect(dialog(page).get_by_role("alert")).to_have_text("There is no club with that code.")
    await page.get_by_label("Its link or code").fill(f"{daily_server.url}/l/{league['code']}")
    await button(page, "Join").click()
    await expect(page.get_by_text("Club · 2 members")).to_be_visible()


async def test_a_removed_member_is_told_and_an_owner_is_warned_who_takes_over(daily_server, visit):
    ada, bo, cy = [await daily_server.client(name) for name in ("Ada", "Bo", "Cy")]
    code = (await ask(ada, "create_league", "league", name="Friday club"))["code"]
    for member in (bo, cy):
        await ask(member, "join_league", "league", code=code)
    owner, page = [await visit(f"{daily_server.url}/l/{code}", token=each.token) for each in (ada, bo)]
    await expect(button(page, "Leave club")).to_be_visible()
    await ask(ada, "leave_league", "left_league", code=code, player=bo.player)
    await expect(page.get_by_text("You are banned")).to_be_visible()
    await expect(button(page, "Join this club")).to_have_count(0)

    await expect(owner.get_by_text("Club · 2 members")).to_be_visible()
    await button(owner, "Leave club").click()
    await expect(dialog(owner)).to_contain_text(re.compile("Cy. will own the club"))


async def test_a_copied_result_names_its_club_but_does_not_give_its_link_away(daily_server, visit):
    ada = await daily_server.client("Ada")
    code = (await ask(ada, "create_league", "league", name="Friday club"))["code"]
    await give_up(ada)
    await give_up(await daily_server.client("Stranger"), TO_FIRST_HOME)
    page = await visit(
        f"{daily_server.url}/l/{code}", token=ada.token, permissions=["clipboard-read", "clipboard-write"]
    )
    await expect(page.get_by_text("You are 1st of 1.")).to_be_visible()
    await button(page, "Copy result").click()
    await expect(button(page, "Copied")).to_be_visible()
    copied = await page.evaluate("navigator.clipboard.readText()")
    assert re.search("1st of 1 in .Friday club", copied)
    assert code not in copied
