"""One player, in two tabs or on two devices: what one has kept back never harms what the other does."""

import pytest
from playwright.async_api import expect

from tests.browser.link import Link
from tests.browser.net.test_outbox import EMPTIED, MOVES, banner, comes_back, notice, seated, server_has
from tests.browser.pages import at_table, button, finish, sees
from tests.browser.table import play, type_move
from tests.support.races import lobby, race, racer
from tests.support.races import play as send_moves


@pytest.fixture
async def server(start_server):
    return await start_server(rate_limits="off")


async def cut_off(page, tap):
    await page.evaluate("$load('features/home/page.js')")
    await tap.sever()


async def other_device(server, client):
    device = await server.client(token=client.token)
    await device.join(client.room["code"])
    return device


@pytest.mark.parametrize("goes_home", [False, True], ids=["at the table", "by courier"])
@pytest.mark.parametrize("shared", [0, 1], ids=["all differ", "the first is the same"])
async def test_moves_are_not_played_on_a_board_that_another_device_has_changed(
    visit, server, goes_home, shared
):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, bo)
    await cut_off(page, tap)
    await play(page, MOVES[: shared + 1])
    for _ in range(2):
        await type_move(page, "draw")
    await finish(page)
    if goes_home:
        await page.locator(".brand").click()
    phone = await other_device(server, bo)
    await send_moves(phone, [*MOVES[:shared], "draw"])
    await phone.close()
    await server_has(ada, bo, connected=False)

    await comes_back(page, tap)
    await expect(notice(page)).to_contain_text(
        ["Your last 3 moves here were not saved, as you have played on", "Your run was not ended"]
    )
    await page.wait_for_function(EMPTIED)
    line = racer(await ada.sync(), bo)
    assert (line["seq"], line["status"]) == (shared + 1, "playing")


async def test_the_courier_leaves_the_seat_to_a_device_that_came_later(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, bo)
    await cut_off(page, tap)
    phone = await other_device(server, bo)
    await play(page, MOVES[:2])
    await finish(page)
    await page.locator(".brand").click()

    await comes_back(page, tap)
    await expect(notice(page)).to_contain_text("Your run was not ended")
    await expect(banner(page)).to_have_text("Another device has your seat · 2 moves not saved")
    assert racer(await phone.sync(), bo)["seq"] == 0

    await phone.close()
    await page.wait_for_function(EMPTIED)
    await server_has(ada, bo, seq=2, status="playing")
    await expect(banner(page)).to_be_empty()


async def test_an_old_leave_keeps_a_seat_that_another_device_has_taken_up(visit, server):
    ada, bo = await lobby(server)
    page, tap = await seated(visit, server, bo)
    await cut_off(page, tap)
    await button(page, "Leave").click()
    await expect(banner(page)).to_contain_text("Your seat is not given up yet")
    await other_device(server, bo)

    await comes_back(page, tap)
    await page.wait_for_function(EMPTIED)
    assert racer(await ada.sync(), bo)["connected"]


async def test_the_couriers_own_connection_does_not_keep_the_seat(visit, server):
    ada, bo = await race(server)
    page, tap = await seated(visit, server, bo)
    await cut_off(page, tap)
    await play(page, MOVES[:2])
    await button(page, "Menu").click()
    await button(page, "Leave").click()
    await sees(page, "Leave the game?")
    await button(page, "Leave").click()

    await comes_back(page, tap)
    await server_has(ada, bo, seq=2, status="finished")


async def test_a_tab_that_has_lost_the_seat_does_not_hold_the_courier_back(visit, server):
    ada, bo = await race(server)
    first, _ = await seated(visit, server, bo)
    second = await visit(context=first.context)
    tap = await Link.around(second)
    await second.goto(first.url)
    await at_table(second)
    await sees(first, "Open somewhere else")
    await cut_off(second, tap)
    await play(second, MOVES[:3])
    await second.locator(".brand").click()

    await comes_back(second, tap)
    await server_has(ada, bo, seq=3)


async def test_open_results_lose_the_name_of_a_racer_who_deletes_their_data(visit, server):
    ada, bo = await race(server)
    await send_moves(bo, MOVES[:12])
    page, _ = await seated(visit, server, ada)
    await bo.finish()
    await finish(page)
    await expect(page.locator("h1")).to_contain_text("Bo")

    await bo.send("forget")
    await expect(page.locator("h1")).to_contain_text("Former player")
    assert "Bo" not in await page.locator("main").inner_text()
