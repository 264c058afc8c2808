"""What a player sends is stored by the server, or they are told that it was not."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.pages import PHONE, at_table, button, check_screen, dialog, finish, heading, link, sees
from tests.browser.positions import BIG_FORTY, fresh
from tests.browser.table import SMALL_WINDOW, play, read_board, shows, sit, type_move
from tests.support.races import WIN, eventually, lobby, race, racer
from tests.support.races import play as send_moves

MOVES = WIN["moves"]
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
EMPTIED = "() => !('impatience.outbox' in localStorage)"


@pytest.fixture
async def server(start_server):
    return await start_server(rate_limits="off")


def banner(page):
    return page.locator(".connection-banner")


def notice(page):
    return page.locator(".site-notice")


def chat_box(page):
    return page.get_by_label("Message", exact=True)


async def seated(visit, server, client, size=SMALL_WINDOW):
    """A page in the client's seat, and its link."""
    await client.close()
    page = await visit(token=client.token, size=size, reduced_motion="reduce")
    tap = await Link.around(page)
    await page.goto(f"{server.url}/r/{client.room['code']}")
    await page.locator(".race [data-pile=stock], .roster").first.wait_for()
    return page, tap


async def comes_back(page, tap):
    tap.mend()
    await page.evaluate(WAKE)


async def server_has(observer, client, **wanted):
    async def matches():
        line = racer(await observer.sync(), client)
        return {name: line[name] for name in wanted} == wanted

    await eventually(matches)


async def test_moves_made_on_a_dead_link_are_shown_as_unsaved_and_outlast_a_reload(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY))
    await seat.link.sever()
    await play(seat.page, MOVES[:3])
    await seat.page.keyboard.press("u")
    await type_move(seat.page, "draw")
    await expect(banner(seat.page)).to_have_text("Offline · 5 moves not saved")

    seat.link.mend()
    await seat.page.reload()
    seat.push(*MOVES[:2], "draw")
    await seat.agrees()
    await expect(banner(seat.page)).to_be_empty()
    await seat.page.wait_for_function(EMPTIED)


async def test_unsaved_moves_are_still_shown_after_a_reload_on_a_dead_link(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY))
    await seat.link.sever()
    await play(seat.page, MOVES[:3])
    await seat.page.reload()
    await expect(banner(seat.page)).to_contain_text("3 moves not saved")


async def test_a_win_is_announced_only_once_it_is_stored(visit, server):
    ada, bo = await race(server)
    await send_moves(ada, MOVES[:-1])
    page, tap = await seated(visit, server, ada)
    await page.evaluate("""() => {
      window.spoken = [];
      const note = () => spoken.push(document.querySelector("#announcements")?.textContent ?? "");
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    }""")
    said_so = "() => spoken.some((text) => /You won/.test(text))"
    await tap.sever()
    await page.keyboard.press("g")
    await expect(banner(page)).to_contain_text("1 move not saved")
    assert (await read_board(page))["foundations"] == [13] * 4
    assert not await page.evaluate(said_so)

    await comes_back(page, tap)
    await page.wait_for_function(said_so)
    await sees(page, "You won in")
    await server_has(bo, ada, status="won")


@pytest.mark.parametrize("reload", [False, True])
async def test_moves_and_finish_are_delivered_after_the_player_has_gone_to_another_page(
    visit, server, reload
):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, ada)
    await page.evaluate("$load('features/home/page.js')")
    await tap.sever()
    await play(page, MOVES[:3])
    await finish(page)
    await expect(button(page, "Finish")).to_be_hidden()
    await page.keyboard.press("d")
    await page.locator(".brand").click()
    await expect(banner(page)).to_contain_text("3 moves not saved")

    await comes_back(page, tap)
    if reload:
        await page.reload()
    await server_has(bo, ada, seq=3, status="finished", connected=False)
    await page.wait_for_function(EMPTIED)


async def test_another_tab_leaves_the_letters_to_the_one_that_is_in_the_room(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, ada)
    await tap.sever()
    await play(page, MOVES[:2])
    await page.evaluate("""() => {
      window.asked = 0;
      window.channel = new BroadcastChannel("impatience.courier");
      channel.onmessage = ({ data }) => (asked += "leavingFor" in data);
    }""")
    other = await visit(server.url, context=page.context)
    await page.wait_for_function("() => asked >= 2", polling=100)
    assert racer(await bo.sync(), ada)["seq"] == 0

    await page.close()
    await server_has(bo, ada, seq=2)
    await expect(banner(other)).to_be_empty()


async def test_moves_that_come_after_the_race_are_reported(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, bo, size=PHONE)
    await page.set_viewport_size({"width": 320, "height": 640})
    await tap.sever()
    await play(page, MOVES[:3])
    await expect(banner(page)).to_contain_text("3 moves not saved")
    line, stock = [await each.bounding_box() for each in (banner(page), page.locator("[data-pile=stock]"))]
    assert line["y"] + line["height"] <= stock["y"]
    server.skip(601)
    await ada.phase("finished")
    await ada.rematch()

    await comes_back(page, tap)
    await expect(notice(page)).to_have_text("Your last 3 moves reached the server too late to count.")
    await check_screen(page)
    await button(page, "Dismiss").click()
    await expect(notice(page)).to_have_count(0)
    await page.wait_for_function(EMPTIED)


async def test_late_moves_take_no_seat_for_a_player_who_has_lost_theirs(visit, server):
    ada, bo = await race(server)
    missed = ada.room["race"]
    page, tap = await seated(visit, server, bo)
    await tap.sever()
    await play(page, MOVES[:1])
    await page.goto(f"{server.url}/rules")
    server.skip(601)
    await ada.phase("finished")
    await ada.rematch()
    server.skip(121)
    await ada.until(lambda room: len(room["players"]) == 1)

    await comes_back(page, tap)
    await expect(notice(page)).to_contain_text("Your last move reached the server too late")
    await expect(link(page, "See the race")).to_have_attribute("href", f"/replay/{missed}")
    assert len((await ada.sync())["players"]) == 1


async def test_a_stored_move_whose_ack_was_lost_is_not_called_late(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, bo)
    tap.down.clear()
    await play(page, MOVES[:1])
    await server_has(ada, bo, seq=1)
    await tap.sever()
    await play(page, MOVES[1:3])
    server.skip(601)
    await ada.phase("finished")
    await ada.rematch()

    await comes_back(page, tap)
    await expect(notice(page)).to_have_text("Your last 2 moves reached the server too late to count.")


def refuse_once(tap, seq, key, params=None):
    """Have the link answer an action with a limit's refusal, in the server's place."""

    def alter(message):
        if message.get("seq") != seq:
            return message
        tap.alter = lambda message: message
        error = {"type": "error", "code": "rate_limited", "key": key, "params": params or {}, "message": ""}
        tap.inject(json.dumps(error | {"re": "move", "seq": seq, "reply_to": message["id"]}))
        return None

    tap.alter = alter


async def test_an_action_that_was_too_fast_is_sent_again_and_finish_does_not_overtake_it(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, ada)
    refuse_once(tap, 3, "sending_too_fast")
    tap.up.clear()
    await play(page, MOVES[:3])
    await finish(page)
    tap.up.set()
    await server_has(bo, ada, seq=3, status="finished")


@pytest.mark.parametrize("limit", ["actions", "moves"])
async def test_a_run_that_has_met_its_limit_says_so(visit, server, limit):
    seat = await sit(visit, server, *fresh(BIG_FORTY))
    refuse_once(seat.link, 1, f"too_many_{limit}", {"most": 10_000})
    await play(seat.page, MOVES[:1])
    await expect(seat.page.locator(".table-line")).to_have_text(f"A run may have at most 10,000 {limit}.")
    await shows(seat.page, seat.game)
    assert await seat.page.evaluate(EMPTIED)


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the lines are lost", "their answers are lost"])
async def test_chat_on_a_stalled_link_is_said_later_once_and_in_order(visit, server, lost):
    ada, bo = await lobby(server)
    page, tap = await seated(visit, server, ada)
    getattr(tap, lost).clear()
    for text in ("one", "two"):
        await chat_box(page).fill(text)
        await chat_box(page).press("Enter")
    await expect(page.locator(".unsent")).to_have_text(["Not sent yet one", "Not sent yet two"])

    await page.reload()
    await page.wait_for_function(EMPTIED)
    await expect(page.get_by_role("log").locator("p")).to_have_text(
        [re.compile("Ada.*one"), re.compile("two")]
    )
    assert [line["text"] for line in (await bo.sync())["chat"]] == ["one", "two"]


async def test_a_line_that_can_no_longer_be_said_is_given_back(visit, server):
    ada, bo = await lobby(server)
    page, tap = await seated(visit, server, bo)
    await tap.sever()
    await chat_box(page).fill("wait for me")
    await chat_box(page).press("Enter")
    await ada.send("remove", player=bo.player)
    await ada.until(lambda room: len(room["players"]) == 1)
    await comes_back(page, tap)
    await expect(notice(page)).to_contain_text(re.compile("Not sent: .*wait for me"))


async def test_leaving_and_renaming_while_offline_are_done_on_reconnect(visit, server):
    ada, bo = await lobby(server)
    page, tap = await seated(visit, server, bo)
    await tap.sever()
    await button(page, "Leave").click()
    await expect(banner(page)).to_contain_text("Your seat is not given up yet")
    await link(page, "You").click()
    await comes_back(page, tap)
    await ada.until(lambda room: len(room["players"]) == 1)

    await expect(button(page, "Change name")).to_be_visible()
    await tap.sever()
    await button(page, "Change name").click()
    await dialog(page).get_by_role("textbox").fill("Bea")
    await page.keyboard.press("Enter")
    await expect(dialog(page)).to_be_hidden()
    await expect(banner(page)).to_contain_text("Your name is not changed yet")
    tap.mend()
    await page.reload()
    await sees(page, "Bea")
    assert (await server.client(token=bo.token)).name == "Bea"


async def test_coming_back_to_a_room_takes_back_a_leave_that_was_not_sent(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, bo)
    address = page.url
    await tap.sever()
    await button(page, "Menu").click()
    await button(page, "Leave").click()
    await sees(page, "Leave the game?")
    await button(page, "Leave").click()
    await expect(banner(page)).to_contain_text("Your seat is not given up yet")
    await page.goto(address)
    await sees(page, "Taking a seat")
    await comes_back(page, tap)
    await play(page, MOVES[:1])
    await server_has(ada, bo, seq=1, status="playing")


async def test_offline_a_page_that_has_not_been_fetched_says_so(visit, server, expected_errors):
    expected_errors += ["ERR_INTERNET_DISCONNECTED", "WebSocket connection to"]
    page = await visit(f"{server.url}/no/such/page")
    await sees(page, "No such page")
    await page.context.set_offline(True)
    await link(page, "Rules").click()
    await expect(button(page, "Try again")).to_be_visible()


async def test_rules_that_could_not_be_fetched_say_so_and_open_at_the_next_try(
    visit, server, expected_errors
):
    expected_errors.append("net::ERR_FAILED")
    page = await visit(server.url)
    await page.route("**/rules/alternating.*.js", lambda route: route.abort())
    await page.get_by_role("radio", name="FreeCell").check()
    await button(page, "Play solo").click()
    await button(page, "Rules").click()
    await expect(page.locator(".toast")).to_contain_text("you may be offline")
    await page.unroute_all()
    await button(page, "Rules").click()
    await expect(dialog(page)).to_contain_text("cell")


async def test_without_a_link_the_rules_open_and_an_undo_says_why_it_waits(visit, server):
    seed, game = fresh(BIG_FORTY)
    game.push(MOVES[0])
    seat = await sit(visit, server, seed, game)
    page = seat.page
    await seat.link.sever()
    await page.context.set_offline(True)
    await button(page, "Rules").click()
    await expect(dialog(page)).to_contain_text("foundation")
    await page.keyboard.press("Escape")
    await page.keyboard.press("u")
    await expect(page.locator(".table-line")).to_have_text("That will show when the connection is back.")

    seat.link.mend()
    await page.context.set_offline(False)
    game.pop()
    await seat.agrees()


@pytest.mark.parametrize("size", [PHONE, (1200, 700)], ids=["phone", "desktop"])
async def test_typing_stays_in_the_chat_while_the_race_starts(visit, server, size):
    ada, bo = await lobby(server, countdown=60)
    page, tap = await seated(visit, server, bo, size=size)
    await chat_box(page).click()
    await page.keyboard.type("good ")
    await ada.send("start")
    await expect(page.locator(".countdown")).to_be_visible()
    await page.keyboard.type("luck, ")
    server.skip(60)
    await at_table(page)
    await page.keyboard.type("dad")
    await expect(chat_box(page)).to_be_in_viewport()
    await page.keyboard.press("Enter")
    assert (await ada.receive("chat"))["text"] == "good luck, dad"
    assert tap.actions == []

    await page.locator(".race-bar [role=timer]").click()
    await expect(page.locator(".chat-dock")).to_have_count(0)
    await page.keyboard.press("d")
    await tap.until(lambda: ["draw"] in [action["moves"] for action in tap.actions])


async def test_a_latecomer_is_told_that_their_chat_waits_and_a_muted_chat_says_so(visit, server):
    (ada,) = await race(server, 1)
    page = await visit(f"{server.url}/r/{ada.room['code']}?next")
    withheld = page.get_by_text("The racers will see your messages once this race is over.")
    await expect(withheld).to_be_visible()
    await button(page, "Good luck").click()
    await button(page, "Mute").click()
    await expect(page.get_by_role("log")).to_contain_text("🍀")
    await expect(page.get_by_text("Chat is muted.")).to_be_visible()
    await ada.finish()
    await expect(heading(page, "Results")).to_be_visible()
    await expect(withheld).to_be_hidden()
