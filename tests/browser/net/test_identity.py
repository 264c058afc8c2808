"""Who a browser plays as, across its tabs, other devices, a wrong data folder and blocked storage."""

import re

from playwright.async_api import expect

from tests.browser.pages import at_table, button, check_screen, dialog, sees
from tests.browser.table import play, read_board
from tests.support.races import lobby

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } })"""


def notice(page):
    return page.locator(".site-notice")


async def device(visit, server, client):
    """A browser on its own page, whose token, unlike the `visit` fixture's, is not put back at each load."""
    page = await visit(f"{server.url}/link#{client.token}")
    await button(page, "Switch player").click()
    await sees(page, client.name)
    return page


async def rename(page, name):
    await button(page, "Change name").click()
    await dialog(page).get_by_role("textbox").fill(name)
    await page.keyboard.press("Enter")
    await sees(page, name)


async def test_every_tab_follows_a_switch_and_a_rename_and_the_question_outlasts_a_reload(visit, server):
    ada, (host,) = await server.client("Ada"), await lobby(server, 1)
    own = await visit(f"{server.url}/me", name="Guest")
    await sees(own, "Guest")
    in_room = await visit(f"{server.url}/r/{host.room['code']}", context=own.context)
    await expect(in_room.locator(".roster")).to_contain_text("Guest")

    page = await visit(f"{server.url}/link#{ada.token}", context=own.context)
    await sees(page, re.compile("Play as .Ada"))
    await page.reload()
    await button(page, "Switch player").click()
    await sees(own, "Ada")
    await expect(notice(in_room)).to_contain_text(re.compile("This browser now plays as .Ada"))
    await expect(in_room).to_have_url(f"{server.url}/")
    assert ada.player not in [line["player"] for line in (await host.sync())["players"]]

    await rename(page, "Ada L")
    await sees(own, "Ada L")
    assert ada.token not in str(await page.evaluate("history.state"))


async def test_a_deletion_reaches_the_other_devices_and_the_name_is_not_stored_again(visit, server):
    ada, (host,) = await server.client("Ada"), await lobby(server, 1)
    playing, closed = await device(visit, server, ada), await device(visit, server, ada)
    await rename(playing, "Lovelace")
    await sees(closed, "Lovelace")
    await closed.goto("about:blank")
    await playing.goto(f"{server.url}/r/{host.room['code']}")
    await expect(playing.locator(".roster")).to_contain_text("Lovelace")

    await ada.send("forget")
    await expect(playing).to_have_url(f"{server.url}/")
    await closed.goto(f"{server.url}/me")
    for page in (playing, closed):
        await expect(notice(page)).to_contain_text("Your data has been deleted.")
        stored = await page.evaluate("({ ...localStorage })")
        assert "Lovelace" not in str(stored)
        assert ada.token not in str(stored)
        assert (await server.client(token=stored["impatience.token"])).name != "Lovelace"


async def test_a_token_outlasts_a_server_on_the_wrong_data(visit, start_server, expected_errors):
    expected_errors += ["WebSocket connection to", "ERR_CONNECTION_REFUSED", "status of 404"]
    right = await start_server()
    ada = await right.client("Ada")
    page = await device(visit, right, ada)
    token = await page.evaluate("localStorage['impatience.token']")
    await ada.close()
    await right.stop()

    wrong = await start_server(key_prefix=f"empty{right.port}")
    await wrong.stop()
    wrong.port = right.port
    await wrong.start()
    await page.evaluate(WAKE)
    await expect(notice(page)).to_contain_text("This server does not know you")
    await check_screen(page)
    await rename(page, "Stand-in")
    await page.reload()
    await sees(page, "Stand-in")
    await wrong.stop()

    await right.start()
    await page.reload()
    await expect(notice(page)).to_contain_text("The server knows you again")
    await sees(page, "Ada")
    assert await page.evaluate("localStorage['impatience.token']") == token


async def test_with_storage_blocked_the_player_is_warned_and_a_reload_keeps_the_game(visit, server):
    page = await visit()
    await page.add_init_script(BLOCK_STORAGE)
    await page.goto(server.url)
    await expect(notice(page)).to_contain_text("This browser blocks storage")
    await button(page, "Dismiss").click()
    await button(page, "Play solo").click()
    await play(page, ["draw"])
    board = await read_board(page)
    await page.reload()
    await at_table(page)
    assert await read_board(page) == board
    await expect(notice(page)).to_have_count(0)


async def test_a_linked_device_does_not_ask_for_a_name(visit, server):
    ada, (host,) = await server.client("Linked"), await lobby(server, 1)
    page = await device(visit, server, ada)
    await page.goto(f"{server.url}/r/{host.room['code']}")
    await expect(page.locator(".roster")).to_contain_text("Linked")
    await expect(page.get_by_label("What is your name?")).to_have_count(0)
