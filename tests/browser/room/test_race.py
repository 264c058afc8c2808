"""From the home page to the results, and on to the next race."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.pages import PHONE, at_table, button, check_screen, finish, heading, lane, sees, take_over
from tests.browser.table import play
from tests.support.races import WIN, lobby, race, racer
from tests.support.races import play as send_moves


async def test_two_friends_race_to_the_results_and_play_again(visit, server):
    ada = await visit(server.url, name="Ada", reduced_motion="reduce")
    await button(ada, "Race your friends").click()
    await ada.get_by_text("More settings").click()
    await ada.get_by_label("Countdown").select_option("None")
    await ada.get_by_label("Seed").fill(WIN["seed"])
    await button(ada, "Use").click()
    bo = await visit(await ada.locator(".invite-link").inner_text(), name="Bo", size=PHONE)
    await expect(bo.get_by_text("Known deal · unranked")).to_be_visible()
    for page in (ada, bo):
        await button(page, "I’m ready").click()

    await play(bo, WIN["moves"][:5])
    await expect(ada.locator(".track li").first).to_contain_text(re.compile("Bo.*2 home"))
    await play(ada, WIN["moves"])
    await sees(ada, "You won in")
    await expect(bo.locator("#announcements")).to_contain_text(re.compile("Ada.* is home"))
    await finish(bo)

    await sees(ada, "You won!")
    await sees(bo, re.compile("Ada.* wins"))
    rows = ada.locator(".standings tbody tr")
    await expect(rows.nth(0).locator("td")).to_have_text(
        ["1", "52", re.compile(r"\d:\d\d\.\d"), str(len(WIN["moves"])), "1"]
    )
    await expect(rows.nth(1).locator("td")).to_have_text(["2", "2", re.compile(r"\d:\d\d\.\d"), "5", "0"])
    await expect(ada.locator(".chart-line")).to_have_count(2)
    await expect(ada.locator("details")).to_contain_text(WIN["seed"])
    replay = await ada.get_by_role("link", name="Replay").get_attribute("href")
    assert (await server.get(replay.replace("/replay/", "/api/races/"))).json["seed"] == WIN["seed"]

    await button(ada, "Same deal again").click()
    await sees(ada, "Race 2")
    await expect(bo.get_by_text("A rematch is open")).to_be_visible()
    await sees(bo, "Results")
    await button(bo, "Join the rematch").click()
    await expect(bo.get_by_role("listitem").filter(has_text="Ada")).to_contain_text("1 win")
    await expect(bo.get_by_text("Known deal · unranked")).to_be_visible()
    await button(ada, "Start now").click()
    await at_table(bo)


async def test_three_rematches_at_once_open_one_race_with_all_three(visit, server):
    clients = await race(server, 3, grade="any")
    for client in clients:
        await client.finish()
    await clients[0].phase("finished")
    pages = await asyncio.gather(*(take_over(visit, server, client) for client in clients))
    # The first press renames the others' buttons.
    presses = [await button(page, "Rematch").element_handle() for page in pages]
    await asyncio.gather(*(press.dispatch_event("click") for press in presses))
    for page in pages:
        await sees(page, "Race 2")
        await expect(page.locator(".roster li")).to_have_count(3)


async def test_finish_asks_first_and_the_host_can_then_call_time(visit, server):
    ada, bo = await race(server)
    page = await take_over(visit, server, ada)
    await button(page, "Finish").click()
    await expect(button(page, "Keep playing")).to_be_focused()
    await page.keyboard.press("Enter")
    await play(page, WIN["moves"][:1])
    await bo.until(lambda room: racer(room, ada)["home"] == 1)
    assert racer(bo.room, ada)["status"] == "playing"

    await finish(page)
    await sees(page, "Finished, with 1 card home")
    await check_screen(page)
    await button(page, "Call time").click()
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"(1:00|0:\d\d)left"))
    server.skip(61)
    await sees(page, "You won!")


async def test_the_race_goes_on_under_a_new_host_when_the_host_leaves(visit, server):
    ada, bo = await race(server)
    host, guest = await asyncio.gather(take_over(visit, server, ada), take_over(visit, server, bo))
    await at_table(guest)
    await button(host, "Menu").click()
    await button(host, "Leave").click()
    await sees(host, "Leave the game?")
    await button(host, "Leave").click()
    await expect(button(host, "Race your friends")).to_be_visible()
    await expect(host.get_by_text("Back to your game")).to_be_hidden()

    await expect(lane(guest, ada)).to_contain_text("left")
    await expect(guest.locator("#announcements")).to_contain_text("You are the host now.")
    await play(guest, WIN["moves"][:1])
    await finish(guest)
    await expect(button(guest, "Same deal again")).to_be_visible()


async def test_a_latecomer_takes_a_seat_in_the_next_race(visit, server):
    (ada,) = await race(server, 1, grade="any")
    code = ada.room["code"]
    page = await visit(f"{server.url}/r/{code}")
    await sees(page, "This race has already started")
    await expect(page.get_by_role("link", name="Watch")).to_have_attribute("href", f"/w/{code}")
    await button(page, "Join the next race").click()
    await sees(page, "You are in the next race")
    await page.reload()
    await expect(lane(page, ada)).to_be_visible()
    await check_screen(page)

    await ada.finish()
    await ada.phase("finished")
    await ada.rematch()
    await expect(button(page, "I’m ready")).to_be_visible()


async def test_solo_play_is_one_click_away_and_can_be_resumed_from_home(visit, server):
    page = await visit(server.url)
    await button(page, "Play solo").click()
    await at_table(page)
    await expect(page.get_by_text("Proved winnable")).to_be_visible()
    await expect(button(page, "Hint")).to_be_visible()
    await expect(page.locator(".track")).to_be_hidden()

    await page.go_back()
    await page.get_by_role("link", name="Back to your game").click()
    await finish(page)
    await sees(page, "Game over")
    await button(page, "New deal").click()
    await at_table(page)


async def test_a_bot_is_one_click_away(visit, server):
    page = await visit(server.url)
    await button(page, "Race a bot").click()
    await expect(page.locator(".countdown, .track")).to_contain_text("Casual bot")
    server.skip(3)
    await finish(page)
    await button(page, "End the race").click()
    await expect(page.locator(".standings tbody tr")).to_have_count(2)


async def test_news_of_the_race_covers_no_card(visit, server):
    ada, bo = await race(server)
    page = await take_over(visit, server, ada, size=PHONE)
    await at_table(page)
    # The line shows for a few seconds only, so the page measures it as it appears.
    await page.evaluate("""() => new MutationObserver(([{ target }]) => {
      const below = document.querySelector(".race-table").getBoundingClientRect().top;
      window.news ??= [target.textContent, target.getBoundingClientRect().bottom <= below];
    }).observe(document.querySelector(".news"), { childList: true })""")
    await send_moves(bo, WIN["moves"][:1])
    news = await page.wait_for_function("() => window.news")
    assert await news.json_value() == ["\u2068Bo\u2069 takes the lead.", True]
    await expect(page.locator(".strip")).to_contain_text("2nd")

    watcher = await server.client()
    await watcher.watch(bo.room["watch_code"])
    await expect(page.locator(".watchers")).to_have_text("1 watching")


async def test_a_rematch_that_starts_takes_along_whoever_is_still_reading_the_results(visit, server):
    ada, bo = await lobby(server, grade="any")
    page = await take_over(visit, server, bo)
    await ada.start()
    await ada.finish()
    await finish(page)
    await sees(page, "A dead heat")
    await ada.phase("finished")
    await ada.rematch()
    await ada.start()
    await at_table(page)
    await expect(heading(page, "Results")).to_be_hidden()
