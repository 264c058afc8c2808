"""Every live page shows the server's order and its winner, and works out neither for itself."""

import re

from playwright.async_api import expect

from tests.browser.arena import board_shows, end, tile
from tests.browser.pages import PHONE, button, dialog, lane, link, rows, sees, take_over
from tests.support.races import WIN, lobby, play, race

MOVES = WIN["moves"]
ONE_HOME, TWO_HOME = MOVES[:1], MOVES[:5]


def names(page):
    return page.locator(".lane .name")


async def spectate(visit, server, client, page="w", query="", **options):
    return await visit(f"{server.url}/{page}/{client.room['watch_code']}{query}", **options)


async def test_of_two_on_the_same_count_whoever_had_it_first_leads(visit, server):
    ada, bo = await race(server)
    overlay = await spectate(visit, server, ada, "overlay", "?rows=1")
    await expect(names(overlay)).to_have_text(["Ada"])
    await play(bo, TWO_HOME)
    server.skip(1)
    await play(ada, TWO_HOME)
    page = await take_over(visit, server, ada, size=PHONE)
    await expect(page.locator(".strip-place")).to_have_text("2nd · 2")
    await expect(names(overlay)).to_have_text(["Bo"])


async def test_a_racer_who_restarts_keeps_their_best_count_and_their_lead(visit, server):
    ada, bo = await race(server, undo="free")
    page, overlay = [await spectate(visit, server, ada, each) for each in ("w", "overlay")]
    await board_shows(page, bo, [])
    await play(ada, ONE_HOME)
    await play(bo, TWO_HOME)
    await bo.restart()
    for each in (page, overlay):
        await expect(lane(each, bo)).to_contain_text("2 home, back at 0")
        await expect(names(each)).to_have_text(["Bo", "Ada"])
    await expect(tile(page, bo)).to_contain_text("2 home")
    await bo.finish()
    await expect(page.locator("#announcements")).to_contain_text("finished at 2.")

    race_id = await end([ada])
    await expect(page.locator(".outcome")).to_contain_text(re.compile("Bo. wins"))
    await page.goto(f"{server.url}/replay/{race_id}")
    await button(page, "Results and ghosts").click()
    await expect(rows(dialog(page), "Results").first).to_contain_text("5 moves")


async def test_a_removed_leader_is_shown_as_removed_and_does_not_win(visit, server):
    ada, bo, cy = await race(server, 3)
    page = await spectate(visit, server, ada)
    await board_shows(page, bo, [])
    await play(bo, TWO_HOME)
    await play(cy, ONE_HOME)
    await ada.send("remove", player=bo.player)
    await expect(page.locator("#announcements")).to_contain_text("was removed.")
    await expect(lane(page, bo)).to_contain_text("removed")
    await expect(names(page)).to_have_text(["Cy", "Ada", "Bo"])
    await end([ada, cy])
    await expect(page.locator(".outcome")).to_contain_text(re.compile("Cy. wins"))

    removed = await spectate(visit, server, ada, token=bo.token)
    await sees(removed, "You were removed from this room")
    await expect(button(removed, "Try again")).to_have_count(0)


async def test_ending_a_race_against_bots_early_wins_nothing(visit, server):
    [ada] = await lobby(server, 1)
    await ada.send("add_bot", level="casual")
    await ada.until(lambda room: len(room["players"]) == 2)
    await ada.start()
    await ada.move(*MOVES[:26])
    await ada.finish()
    await ada.send("call_time", race=ada.room["race"])
    room = await ada.phase("finished")
    assert room["players"][0]["place"] == 1
    await sees(await take_over(visit, server, ada), "No winner")


async def test_the_latest_result_outlasts_a_rematch_and_a_reload(visit, server):
    ada, bo = await race(server)
    await play(ada, ONE_HOME)
    first = await end([ada, bo])
    await ada.rematch(same=True)
    page, overlay = [await spectate(visit, server, ada, each) for each in ("w", "overlay")]
    await expect(rows(page, "Results")).to_contain_text(["Ada", "Bo"])
    await expect(names(overlay)).to_have_text(["Ada", "Bo"])
    await overlay.goto("about:blank")

    await ada.start()
    await bo.phase("running")
    await play(bo, ONE_HOME)
    second = await end([ada, bo])
    await ada.rematch(same=True)
    await overlay.goto(f"{server.url}/overlay/{ada.room['watch_code']}")
    await sees(overlay, "Race 2")
    await expect(names(overlay)).to_have_text(["Bo", "Ada"])
    await page.reload()
    await expect(rows(page, "Results")).to_contain_text(["Bo", "Ada"])
    await expect(link(page, "Replay")).to_have_attribute("href", f"/replay/{second}")
    await page.get_by_text("Earlier races").click()
    await expect(link(page, "Race 1")).to_have_attribute("href", f"/replay/{first}")
