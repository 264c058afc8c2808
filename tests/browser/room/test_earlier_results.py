"""A room's results stay within reach once its next race is being set up."""

import re

from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import at_table, button, check_screen, link, sees, take_over
from tests.support.races import WIN, race
from tests.support.races import play as send_moves


async def lead_and_end(leader, server):
    await send_moves(leader, WIN["moves"][:1])
    server.skip(601)
    return (await leader.phase("finished"))["race"]


async def test_a_reload_after_anyones_rematch_shows_the_latest_result_and_links_to_the_earlier(visit, server):
    ada, bo = await race(server)
    first = await lead_and_end(ada, server)
    await ada.rematch(same=True)
    await ada.start()
    page = await take_over(visit, server, bo)
    await at_table(page)
    second = await lead_and_end(ada, server)
    await sees(page, re.compile("Ada.* wins"))
    await ada.rematch()
    await expect(page.get_by_text("A rematch is open")).to_be_visible()

    await page.reload()
    await sees(page, re.compile("Ada.* wins"))
    await sees(page, "Race 2")
    await expect(page.locator(".standings tbody tr")).to_have_count(2)
    await expect(link(page, "Replay")).to_have_attribute("href", f"/replay/{second}")
    await expect(link(page, "Review")).to_have_attribute("href", f"/review/{second}/{bo.player}")
    await expect(page.locator(".verdict .eyebrow")).to_contain_text("Known deal")
    await page.locator(".past-races summary").click()
    await expect(link(page, "Race 1")).to_have_attribute("href", f"/replay/{first}")
    await check_screen(page)

    await button(page, "Join the rematch").click()
    await expect(button(page, "I’m ready")).to_be_visible()
    await page.reload()
    await expect(button(page, "I’m ready")).to_be_visible()
    await expect(page.locator(f'a[href="/replay/{second}"]')).to_be_visible()


async def test_a_player_whose_link_was_down_for_the_end_and_the_rematch_gets_the_results(visit, server):
    ada, bo = await race(server)
    await bo.close()
    page = await visit(token=bo.token)
    tap = await Link.around(page)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await at_table(page)
    await tap.sever()
    await lead_and_end(ada, server)
    await ada.rematch()
    tap.mend()
    await sees(page, re.compile("Ada.* wins"))
    await expect(button(page, "Join the rematch")).to_be_visible()
