"""A whole tournament, as its organiser, its entrants and a stream see it."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import PHONE, at_table, button, check_screen, dialog, finish, link, rows, sees
from tests.browser.table import play
from tests.browser.touch import TOUCH_SCREEN
from tests.support.ratings import deal_the_known_win, stock_contests
from tests.support.tournaments import (
    begin,
    create,
    details,
    finished,
    in_round,
    moves_to,
    people,
    play_round,
    round_over,
)

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture(autouse=True)
def known_win(monkeypatch, no_search):
    deal_the_known_win(monkeypatch)


def stage(page):
    return page.locator(".tournament-stage")


async def count_down(server, label, *pages):
    for page in pages:
        await expect(page.locator(".countdown, .race-bar")).to_contain_text(label)
    server.skip(5)
    for page in pages:
        await at_table(page)


@pytest.mark.timeout(300)
async def test_a_round_and_a_final_from_the_form_to_the_podium(visit, server):
    await stock_contests(server)
    organiser = await visit(server.url, name="Olga", **CLIPBOARD)
    await organiser.get_by_role("link", name="Tournaments and clubs").click()
    await sees(organiser, "Tournaments and clubs")
    await check_screen(organiser)
    await button(organiser, "New tournament").click()
    await organiser.get_by_label("The tournament's name").fill("Friday Cup")
    await organiser.get_by_label("Rounds").select_option("1")
    await organiser.get_by_label("Final").select_option("2")
    await check_screen(organiser)
    await button(organiser, "Create").click()
    await expect(button(organiser, "Start now")).to_be_disabled()
    address, code = organiser.url, organiser.url.rpartition("/")[2]

    ada, bo = [await visit(address, name=name, size=PHONE, **TOUCH_SCREEN) for name in ("Ada", "Bo")]
    for phone in (ada, bo):
        await button(phone, "Enter").tap()
    cy = await server.client("Cy")
    await cy.request("join_tournament", code=code)
    overlay = await visit(f"{address}/overlay")
    await expect(rows(organiser, "Entrants")).to_have_count(3)
    await check_screen(organiser)
    await check_screen(ada)
    await expect(bo.get_by_text("You are in.")).to_be_visible()
    await bo.wait_for_function("localStorage['impatience.tournaments']")
    await bo.goto(f"{server.url}/rules")  # A round finds its entrants wherever they have wandered.
    await button(organiser, "Start now").click()

    await count_down(server, "Round 1 of 1", ada, bo)
    await play(ada, moves_to(2))
    await play(bo, ["draw"])
    await expect(organiser.locator(".tile")).to_have_count(3)
    await expect(rows(organiser, "Round 1 of 1").first).to_contain_text(re.compile("Ada.*playing2"))
    await expect(overlay.get_by_role("listitem").first).to_contain_text("Ada2 home")
    await check_screen(organiser)
    await check_screen(overlay)
    await finish(bo)
    await check_screen(bo)
    await link(bo, "Follow the tournament").tap()
    await finish(ada)
    await play_round(code, 1, {cy: 1})

    await expect(stage(ada)).to_contain_text("Final starts in")
    await expect(rows(ada, "Standings")).to_contain_text(["Ada", "Cy", "Bo"])
    await expect(ada.get_by_text(re.compile(r"Your rating: 1\d+\? \+"))).to_be_visible()
    await check_screen(ada)
    server.skip(30)
    await count_down(server, "Final", ada)
    await expect(bo.get_by_text("You are not in the final")).to_be_visible()
    await expect(bo.locator(".tile")).to_have_count(2)
    await check_screen(bo)
    await play_round(code, 2, {cy: 1})
    await finish(ada)

    for page in (ada, bo, organiser):
        await expect(page.locator(".podium li")).to_have_text(["Cy1st", "Ada2nd", "Bo3rd"])
    await expect(overlay.get_by_role("listitem")).to_have_text(["1Cyfinalist", "2Adafinalist", "3Bo0 points"])
    await check_screen(organiser)
    await button(organiser, "Copy as text").click()
    copied = re.sub("[\u2068\u2069]", "", await organiser.evaluate("navigator.clipboard.readText()"))
    assert copied.splitlines()[:2] + copied.splitlines()[-1:] == [
        "Friday Cup",
        "1. Cy: 1 point, finalist",
        address,
    ]
    async with organiser.expect_download() as download:
        await link(organiser, "CSV").click()
    assert (await download.value).suggested_filename == "Friday Cup.csv"
    await organiser.get_by_role("radio", name="1").check()
    await rows(organiser, "Round 1 of 1").first.get_by_role("link").click()
    await expect(organiser.locator(".arena .tile")).to_have_count(3)


async def test_the_start_is_set_and_shown_in_each_viewers_zone(visit, server):
    page = await visit(f"{server.url}/clubs", timezone_id="Europe/Lisbon")
    start = (datetime.now(UTC) + timedelta(days=3)).astimezone(ZoneInfo("Europe/Lisbon"))
    start = start.replace(hour=20, minute=0, second=0, microsecond=0)
    await button(page, "New tournament").click()
    await page.get_by_label("The tournament's name").fill("Friday Cup")
    await page.get_by_label("Start", exact=True).fill(f"{start:%Y-%m-%dT%H:%M}")
    await button(page, "Create").click()
    await expect(stage(page)).to_contain_text("20:00")
    in_tokyo = await visit(page.url, timezone_id="Asia/Tokyo")
    await expect(stage(in_tokyo)).to_contain_text(f"{start.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M} GMT+9")
    async with in_tokyo.expect_download() as download:
        await link(in_tokyo, "Add to calendar").click()
    assert (await download.value).suggested_filename == "Friday Cup.ics"


async def test_an_entrant_is_carried_on_with_no_break_and_over_a_cut_link(visit, server):
    (ada,) = await people(server, 1)
    code = await create(ada, [ada], rounds=3)
    page = await visit(name="Bo", size=PHONE)
    socket = await Link.around(page)
    await page.goto(f"{server.url}/t/{code}")
    await button(page, "Enter").click()
    await expect(page.get_by_text("You are in.")).to_be_visible()
    await socket.sever()
    await ada.request("start_tournament", code=code)
    await in_round(ada, code, 1)
    socket.mend()

    for number in (1, 2, 3):
        await expect(page.locator(".race-bar")).to_contain_text(f"Round {number} of 3")
        await play(page, moves_to(1))
        await play_round(code, number, {ada: 0})
        if number == 2:
            await page.reload()
        await finish(page)
    await expect(page.locator(".podium li").first).to_have_text("Bo1st3 points")


async def test_an_entrant_who_steps_out_of_a_round_is_shown_the_way_back(visit, server):
    ada, bo = entrants = await people(server, 2)
    code = await create(ada, entrants, rated=False)
    await bo.close()
    page = await visit(f"{server.url}/t/{code}", token=bo.token)
    await expect(page.get_by_text("You are in.")).to_be_visible()
    await ada.request("start_tournament", code=code)
    await at_table(page)
    await page.go_back()
    await link(page, "Go to your table").click()
    await at_table(page)

    await ada.request("remove_entrant", code=code, player=bo.player)
    await expect(page.get_by_text("You were removed from this tournament.")).to_be_visible()


async def test_a_round_calls_a_member_out_of_a_race_in_the_club_room(visit, server):
    ada, bo, cy = await people(server, 3)
    club = (await ada.request("create_league", name="Club"))["code"]
    code = await create(ada, [bo, cy], club=club)
    await bo.close()
    await ada.request("club_room", code=club)
    await ada.request("configure", grade="any", countdown=0)
    page = await visit(f"{server.url}/l/{club}", token=bo.token)
    await button(page, "Club room").click()
    await sees(page, "Club room")
    await ada.start()
    await at_table(page)

    await ada.request("start_tournament", code=code)
    await expect(page.locator(".toast")).to_contain_text("Back leads to it")
    await expect(page.locator(".race-bar")).to_contain_text("Round 1 of 1")
    await page.go_back()
    await expect(page.locator(".track")).to_contain_text("Ada")


async def test_a_spectator_at_a_table_comes_back_for_the_result(visit, server):
    entrants = [await server.client(name) for name in ("W" * 32, "Wolfeschlegelsteinhausen")]
    club = (await entrants[0].request("create_league", name="W" * 32))["code"]
    code = await begin(entrants[0], entrants, club=club)
    page = await visit(f"{server.url}/t/{code}")
    await link(page, "All boards, and the chat").click()
    await expect(page.locator(".arena .tile")).to_have_count(2)
    await play_round(code, 1, dict(zip(entrants, (1, 0), strict=True)))
    await expect(page.locator(".podium li")).to_have_count(2)
    await check_screen(page)


async def test_the_organiser_pauses_calls_time_removes_and_cancels(visit, server):
    ada, bo, cy, olga = await people(server, 4)
    code = await begin(olga, [ada, bo, cy], rounds=3)
    page = await visit(f"{server.url}/t/{code}", token=olga.token, size=PHONE)
    await button(page, "Pause").click()
    await page.get_by_role("button", name=re.compile("Remove .Cy")).click()
    await button(dialog(page), "Remove").click()
    await button(page, "Call time").click()
    await button(dialog(page), "Call time").click()
    await expect(page.get_by_text("Time has been called")).to_be_visible()
    await play_round(code, 1, {ada: 1, bo: 0})
    await round_over(server, code, 1)
    await expect(stage(page)).to_have_text("Paused by the organiser")
    await button(page, "Resume").click()
    await expect(stage(page)).to_have_text("Round 2 of 3")
    await button(page, "Cancel the tournament").click()
    await button(dialog(page), "Cancel the tournament").click()
    await expect(page.get_by_text("This round was cancelled")).to_be_visible()
    assert (await finished(server, code))["entrants"] == 2


async def test_a_large_field_shows_its_leaders_and_the_viewer(visit, server):
    entrants = await people(server, 40)
    code = await begin(
        entrants[0], entrants, rounds=2, interval=600, name="A very long name, 東京 カップ 2046"
    )
    await play_round(code, 1, dict.fromkeys(entrants[:-1], 1) | {entrants[-1]: 0})
    await round_over(server, code, 1)
    page = await visit(f"{server.url}/t/{code}", token=entrants[-1].token)
    for table in ("Standings", "Round 1 of 2"):
        await expect(rows(page, table)).to_have_count(17)
        await expect(rows(page, table).last).to_contain_text("40Racer 40you")
    await check_screen(page)
    for table in ("Standings", "Round 1 of 2"):
        await button(page, "Show all 40").first.click()
        await expect(rows(page, table)).to_have_count(40)
    assert len((await details(server, code))["rounds"][0]["races"]) == 2
