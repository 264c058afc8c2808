"""Who may sit, wait and watch, as the lobby, the countdown and the refusals show it."""

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import at_table, button, dialog, link, sees, take_over
from tests.browser.touch import NARROW
from tests.support.races import lobby, race


async def test_everyone_sees_the_seed_and_that_no_view_of_it_is_fair(visit, server):
    ada, bo = await lobby(server, grade="any", spectators="fair")
    host, guest = [await take_over(visit, server, client) for client in (ada, bo)]
    await expect(guest.get_by_text("Watchers see no card")).to_be_visible()
    await host.get_by_text("More settings").click()
    await host.get_by_label("Seed").fill("tea for two")
    await expect(guest.locator(".summary")).to_contain_text("tea for two")
    await expect(guest.locator(".summary")).to_contain_text("The deal is known")
    await expect(guest.get_by_text("Watchers see no card")).to_be_hidden()

    await host.reload()
    await expect(host.get_by_role("textbox", name="Seed")).to_have_value("tea for two")
    await button(host, "Go back to a secret deal").click()
    await expect(host.get_by_label("Seed")).to_have_value("")
    await expect(guest.get_by_text("tea for two")).to_be_hidden()


async def test_the_host_sees_who_waits_and_can_remove_them(visit, server):
    ada, _ = await race(server)
    page = await take_over(visit, server, ada)
    await at_table(page)
    await button(page, "Menu").click()
    await button(page, "Players").click()
    cy = await server.client("Cy")
    await cy.send("join", code=ada.room["code"], next=True)
    row = dialog(page).locator(f'[data-player="{cy.player}"]')
    await expect(row).to_contain_text("next race")
    await row.get_by_role("button").click()
    await button(page, "Remove").click()
    assert (await cy.receive("left"))["reason"] == "removed"
    await expect(row).to_be_hidden()


async def test_the_host_cancels_the_countdown_and_anyone_leaves_it(visit, server):
    ada, bo, cy = await lobby(server, 3, countdown=30)
    host, guest = [await take_over(visit, server, client, size=NARROW) for client in (ada, bo)]
    await button(host, "Start now").click()
    await expect(guest.get_by_role("timer")).to_be_visible()
    await expect(button(guest, "Cancel the start")).to_be_hidden()
    await button(guest, "Leave").click()
    await sees(guest, "as a race")
    await expect(host.locator(".countdown .nameplate")).to_have_count(2)
    await expect(button(host, "Cancel the start")).to_be_in_viewport(ratio=1)
    await button(host, "Cancel the start").click()
    await expect(button(host, "Start now")).to_be_visible()
    await cy.until(lambda room: room["phase"] == "lobby" and len(room["players"]) == 2)


async def test_both_are_told_when_the_hosts_role_moves(visit, server, monkeypatch):
    monkeypatch.setattr("impatience.rooms.model.deadlines.HOST_AWAY_MS", 500)
    ada, bo = await lobby(server)
    heir = await take_over(visit, server, bo)
    await sees(heir, "Room code")
    await ada.close()
    await expect(heir.get_by_text("You are the host now")).to_be_visible()
    former = await take_over(visit, server, ada)
    await expect(former.get_by_text("became the host while you were away")).to_contain_text("Bo")


@pytest.mark.parametrize("spectators", ["live", "off"])
@pytest.mark.parametrize(("open_room", "locked"), [(lobby, True), (race, False)])
async def test_watch_is_offered_only_where_it_works(visit, server, open_room, locked, spectators):
    ada, _ = await open_room(server, spectators=spectators)
    if locked:
        await ada.send("configure", locked=True)
        await ada.until(lambda room: room["settings"]["locked"])
    page = await visit()
    tap = await Link.around(page)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await sees(page, "locked" if locked else "already started")
    await tap.until(lambda: any(message["type"] == "room_access" for message in tap.received))
    await page.evaluate("new Promise((done) => setTimeout(done, 200))")
    await expect(page.get_by_role("main").get_by_text("watch")).to_have_count(int(spectators == "live"))


async def test_home_leads_back_to_a_lobby_until_it_is_left(visit, server):
    (ada,) = await lobby(server, 1)
    code = ada.room["code"]
    page = await visit(f"{server.url}/r/{code}")
    await sees(page, code)
    await link(page, "Impatience, home").click()
    await link(page, f"Back to room {code}").click()
    await button(page, "Leave").click()
    await sees(page, "as a race")
    assert await page.evaluate("localStorage['impatience.seat']") is None


async def test_whoever_watches_an_open_listed_room_is_offered_a_seat(visit, server):
    (ada,) = await lobby(server, 1, listed=True)
    page = await visit(server.url)
    await page.get_by_role("link", name="Watch the room of").click()
    await page.locator(".seat-offer .primary").click()
    await ada.until(lambda room: len(room["players"]) == 2)


async def test_whoever_comes_during_the_results_is_listed(visit, server):
    (ada,) = await race(server, 1)
    await ada.send("finish", race=ada.room["race"])
    await ada.phase("finished")
    page = await take_over(visit, server, ada)
    await sees(page, "Results")
    cy = await server.client("Cy")
    await cy.send("join", code=ada.room["code"], next=True)
    waiting = page.get_by_role("list", name="Waiting for the next race")
    await expect(waiting.get_by_role("listitem")).to_have_count(1)
    await expect(waiting.get_by_role("button", name="Remove")).to_be_visible()


async def test_a_crowded_countdown_keeps_its_buttons_on_a_small_phone(visit, server):
    ada, *_ = await lobby(server, 9, countdown=30)
    page = await take_over(visit, server, ada, size=(320, 480))
    await button(page, "Start now").click()
    await expect(button(page, "Cancel the start")).to_be_in_viewport(ratio=1)
