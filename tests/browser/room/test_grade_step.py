"""A room of friends is told what its grade means, and is offered another."""

from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import at_table, button, take_over
from tests.support.daily import GAME, winning_actions
from tests.support.races import WIN, race


async def test_the_host_steps_up_after_a_guest_has_opened_the_rematch(visit, no_search, server):
    await server.node.stores.deals.add(f"{GAME}:medium", [WIN["seed"]], 1)
    ada, bo = await race(server, grade="medium")
    for client in (ada, bo):
        for action in winning_actions():
            await client.move(*action)
    await bo.phase("finished")
    guest = await take_over(visit, server, bo)
    await expect(guest.get_by_text("The host can step up to Contest.")).to_be_visible()
    await button(guest, "Rematch").click()
    await expect(guest.get_by_text("It takes some thought").first).to_be_visible()

    host = await take_over(visit, server, ada)
    await button(host, "Step up to Contest").click()
    await expect(host.get_by_role("radio", name="Contest")).to_be_checked()
    await expect(guest.get_by_text("Careful play wins").first).to_be_visible()
    await expect(guest.locator(".grade-step")).to_have_count(0)


async def test_a_step_down_against_a_bot_outlasts_a_broken_link(visit, server):
    ada = await server.client()
    room = await ada.create(GAME, grade="medium", countdown=0)
    await ada.request("add_bot", level="casual")
    await ada.start()
    await ada.move("draw")
    await ada.finish()
    await ada.request("call_time", race=room["race"])
    await ada.phase("finished")
    page = await visit(token=ada.token)
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{room['code']}")
    await expect(button(page, "Step down to Easy")).to_be_visible()
    link.down.clear()
    await button(page, "Step down to Easy").click()
    await link.until(lambda: link.requests("configure"))
    await link.cut()
    await at_table(page)
    assert [each for each in link.received if each["type"] == "room"][-1]["settings"]["grade"] == "easy"
