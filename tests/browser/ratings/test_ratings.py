"""A rated room, the ladder, a player's public page, and their own progress."""

import csv
import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import PHONE, at_table, button, check_screen, finish, link, rows, sees, take_over
from tests.support.daily import GAME
from tests.support.races import WIN, lobby
from tests.support.ratings import RATED, beat, deal_the_known_win, guests, rate, run_race, stock_contests


@pytest.fixture(autouse=True)
def known_win(monkeypatch):
    deal_the_known_win(monkeypatch)


async def test_a_host_makes_a_room_rated_for_all_to_see_and_an_idle_racer_is_told(visit, server):
    await stock_contests(server)
    ada, bo = await lobby(server, grade="medium", listed=True)
    host, guest = await take_over(visit, server, ada), await take_over(visit, server, bo, size=PHONE)
    await host.get_by_role("switch", name="Rated").click()
    await expect(guest.locator(".players .badge.accent")).to_have_text("Rated")
    await expect(host.get_by_role("radio", name="Contest")).to_be_checked()
    await expect(host.get_by_role("radio", name=re.compile("^(Live|Free)$"))).to_have_count(0)
    await expect(button(host, "Add a casual bot")).to_have_count(0)
    await expect((await visit(server.url)).locator(".listings")).to_contain_text("Rated")
    await check_screen(host)

    await button(host, "Start now").click()
    await at_table(host)
    await host.keyboard.press("d")
    for page in (guest, host):
        await finish(page)
    await expect(guest.locator(".own-rating")).to_contain_text("You made no move")
    await expect(host.locator(".own-rating")).to_contain_text("No other person made a move")
    await expect(button(host, "Same deal again")).to_have_count(0)


async def test_from_the_ladder_to_a_rivals_page_and_the_players_own_progress(visit, start_server):
    server = await start_server(fastest_action_ms=0)
    ada, bo = await server.client("Ada"), await server.client("=Bo")
    await run_race([ada, bo], [WIN["moves"], ["draw"]], **RATED)
    await beat(bo, ada, **RATED)
    await beat(ada, bo)
    cy, di = await guests(server, "Cy", "Di")
    for _ in range(8):
        await rate(server, cy, ada.player)
        await rate(server, ada.player, cy)
    await rate(server, cy, di)

    page = await visit(server.url, token=ada.token)
    await link(page, "Ladder").click()
    await expect(rows(page, "Ladder")).to_have_count(4)
    await expect(page.locator(".ladder-summary")).to_contain_text(re.compile(r"You are \d\w\w, with \d+\."))
    await check_screen(page)
    await link(page, "=Bo").click()
    await expect(page.get_by_text("2 ahead · 1 behind")).to_be_visible()
    await check_screen(page)

    await link(page, "You").click()
    await expect(rows(page, "Wins and times")).to_have_text([re.compile("Won 1 of 3.*33%")])
    await page.get_by_role("slider", name="Rating over time").press("Home")
    await expect(page.locator(".rating-chart")).to_contain_text("Where everyone starts")
    await check_screen(page)
    async with page.expect_download() as download:
        await button(page, "Head to head").click()
    text = (await (await download.value).path()).read_bytes().decode("utf-8-sig")
    assert [(row["name"], row["wins"]) for row in csv.DictReader(text.splitlines())] == [("'=Bo", "2")]


async def test_empty_pages_say_how_to_begin(visit, server, expected_errors):
    expected_errors.append("status of 404")
    page = await visit(f"{server.url}/ladder/{GAME}")
    await expect(page.get_by_text("The top place is free.")).to_be_visible()
    await link(page, "You").click()
    await expect(link(page, "Find a race")).to_have_attribute("href", f"/find/{GAME}")
    await page.goto(f"{server.url}/players/{'0' * 16}")
    await sees(page, "No such player")
