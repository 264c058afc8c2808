"""A spectator is offered the seats that the server would give, and no others."""

from playwright.async_api import expect

from tests.browser.arena import board_shows
from tests.browser.pages import button, link, sees
from tests.support.races import lobby, race


async def test_a_listed_room_offers_its_spectators_a_seat_unless_it_is_locked(visit, server):
    ada, _ = await lobby(server, listed=True)
    page = await visit(f"{server.url}/w/{ada.room['watch_code']}", name="Cy")
    await expect(link(page, "Take a seat")).to_be_visible()
    await ada.send("configure", locked=True)
    await expect(link(page, "Take a seat")).to_be_hidden()
    await ada.send("configure", locked=False)
    await link(page, "Take a seat").click()
    await expect(button(page, "I’m ready")).to_be_visible()


async def test_your_own_watch_link_leads_back_to_your_seat(visit, server):
    ada, bo = await lobby(server)
    await bo.close()
    page = await visit(f"{server.url}/w/{ada.room['watch_code']}", token=bo.token)
    await link(page, "Back to your seat").click()
    await expect(button(page, "I’m ready")).to_be_visible()


async def test_the_page_goes_back_to_the_lobby_when_a_countdown_is_called_off(visit, server):
    ada, bo = await lobby(server, countdown=30)
    page = await visit(f"{server.url}/w/{ada.room['watch_code']}")
    await sees(page, "The race has yet to start")
    await ada.send("start")
    await expect(page.locator(".countdown")).to_be_visible()
    await ada.send("cancel_start")
    await sees(page, "The race has yet to start")

    await ada.send("start")
    await expect(page.locator(".countdown")).to_be_visible()
    for racer in (ada, bo):
        await racer.send("leave")
    await sees(page, "The race has yet to start")


async def test_a_fair_view_of_a_known_deal_says_that_it_hides_nothing(visit, server):
    ada, _ = await lobby(server, spectators="fair")
    await ada.start()
    page = await visit(f"{server.url}/w/{ada.room['watch_code']}")
    await board_shows(page, ada, [])
    await expect(page.locator(".arena-mode")).to_contain_text("This deal is known")


async def test_a_fair_view_of_a_secret_deal_explains_itself(visit, server):
    ada, _ = await race(server, spectators="fair", grade="any")
    page = await visit(f"{server.url}/w/{ada.room['watch_code']}")
    await expect(page.locator(".arena-mode")).to_contain_text("Fair view")
