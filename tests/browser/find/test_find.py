"""Find a race, from the home page to the results."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import PHONE, at_table, button, check_screen, finish, link, sees
from tests.browser.table import play
from tests.support.daily import GAME, TO_FIRST_HOME
from tests.support.races import eventually
from tests.support.ratings import RATED, beat, deal_the_known_win, stock_contests


@pytest.fixture(autouse=True)
def quick_matches(monkeypatch, no_search):
    deal_the_known_win(monkeypatch)
    monkeypatch.setattr("impatience.matching.model.GATHER_MS", 0)


async def has_waiters(server, count):
    await eventually(lambda: server.node.queue.waiting().total() == count)


async def test_two_strangers_meet_race_and_see_their_ratings_move(visit, server):
    laptop, phone = await visit(server.url, name="Ada"), await visit(server.url, name="Bo", size=PHONE)
    await expect(phone.locator(".crowd")).to_contain_text("0 playing · 0 waiting")
    await button(laptop, "Find a race").click()
    await expect(phone.locator(".crowd")).to_contain_text("0 playing · 1 waiting")
    await check_screen(phone)
    await stock_contests(server)
    await button(phone, "Find a race").click()

    await expect(phone.locator(".countdown")).to_contain_text(re.compile("Rated.*contest.*Ada", re.S))
    server.skip(5)
    await play(laptop, TO_FIRST_HOME)
    await play(phone, ["draw"])
    await finish(phone)
    await expect(link(phone, "Find another race")).to_have_attribute("href", re.compile("after="))
    eager = await visit(
        server.url + await link(phone, "Find another race").get_attribute("href"), context=phone.context
    )
    await finish(laptop)
    await expect(laptop.locator(".own-rating .rating-figure")).to_have_text("1599? +99")
    await expect(phone.locator(".rating-line")).to_have_text(["1599? +99", "1401? −99"])
    await expect(link(phone, "Keep your player")).to_be_visible()
    await check_screen(phone)

    await expect(
        eager.get_by_text("You came 2nd of 2 in your last race, and your rating is 1401?")
    ).to_be_visible()
    await eager.close()
    await link(phone, "Find another race").click()
    await expect(link(phone, "rating of 1401?")).to_be_visible()
    await button(phone, "Cancel").click()
    await has_waiters(server, 0)


async def test_the_wait_outlasts_a_cut_link_and_a_match_that_is_called_off(visit, server):
    page, bo = await visit(name="Ada"), await server.client("Bo")
    socket = await Link.around(page)
    await page.goto(f"{server.url}/find/{GAME}")
    await has_waiters(server, 1)
    await socket.sever()
    await has_waiters(server, 0)
    socket.mend()

    await bo.request("queue", variant=GAME)
    await sees(page, "Your race is about to begin")
    await check_screen(page)
    await bo.until(lambda room: room["kind"] == "match")
    await bo.request("leave")
    await expect(page.locator(".toast")).to_contain_text("back in the queue")
    await has_waiters(server, 1)


async def test_going_back_in_the_countdown_gives_the_seat_up(visit, server):
    await stock_contests(server)
    page, bo = await visit(server.url, name="Ada"), await server.client("Bo")
    await button(page, "Find a race").click()
    await bo.request("queue", variant=GAME)
    await expect(page.locator(".countdown")).to_be_visible()
    await page.go_back()
    assert (await bo.receive("left"))["reason"] == "called_off"


async def test_a_match_whose_news_was_lost_with_the_link_is_found_again(visit, server):
    await stock_contests(server)
    page, bo = await visit(name="Ada"), await server.client("Bo")
    socket = await Link.around(page)
    await page.goto(f"{server.url}/find/{GAME}")
    await expect(link(page, "rating of 1500?")).to_be_visible()
    socket.down.clear()
    await bo.request("queue", variant=GAME)
    await bo.phase("countdown")
    await socket.cut()
    await expect(page.locator(".countdown")).to_be_visible()
    server.skip(5)
    await at_table(page)
    await expect(page).to_have_url(f"{server.url}/r/{bo.room['code']}")


async def test_alone_a_player_is_offered_a_ghost_or_a_bot(visit, server):
    await beat(await server.client("Cy"), await server.client("Di"), **RATED)
    await eventually(lambda: server.node.stores.ghosts.public_runs(GAME))
    await stock_contests(server)
    for choice, rival in (("Race the ghost", "Cy"), ("Race a bot", "Casual bot")):
        page = await visit(f"{server.url}/find/{GAME}", size=PHONE)
        await has_waiters(server, 1)
        server.skip(15)
        offered = page.get_by_role("button", name=re.compile(f"{choice}.*Unrated"))
        await expect(offered).to_be_visible()
        await check_screen(page)
        await offered.click()
        await expect(page.locator(".countdown, .race")).to_be_visible()
        await has_waiters(server, 0)
        server.skip(3)
        await expect(page.locator(".race")).to_contain_text(rival)


async def test_a_second_tab_takes_the_wait_over_and_the_first_says_so(visit, server):
    first = await visit(f"{server.url}/find", name="Ada")
    await has_waiters(server, 1)
    second = await visit(f"{server.url}/find", context=first.context)
    await sees(first, "You are not in the queue")
    await button(first, "Wait here").click()
    await sees(second, "You are not in the queue")
