"""Getting into a room, and what can be done there before the race."""

import re
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.browser.pages import LAN_HOST, button, check_screen, sees, take_over
from tests.support.races import lobby, racer


async def paste(page):
    field = page.get_by_label("Message", exact=True)
    await field.clear()
    await field.press("ControlOrMeta+v")
    return field


async def test_a_code_joins_however_it_is_typed(visit, server):
    (ada,) = await lobby(server, 1)
    code = ada.room["code"]
    page = await visit(server.url)
    field = page.get_by_label("Room code or link")
    await field.fill("?")
    await field.press("Enter")
    await expect(page.get_by_text("Enter the room's code")).to_be_visible()

    sloppy = [
        code.lower(),
        f" {code[:3]} {code[3:]} ",
        f"{code[:3]}–{code[3:]}",
        f"Come on: {server.url}/r/{code}/?x=1.",
    ]
    for typed in sloppy:
        await field.fill(typed)
        await field.press("Enter")
        await sees(page, f"Room code {code}")
        await page.go_back()
    await page.goto(f"{server.url}/r/{code[:3].lower()}-{code[3:]}")
    await expect(page.locator(".roster li")).to_have_count(2)
    assert page.url == f"{server.url}/r/{code}"


async def test_the_link_is_copied_and_reaches_friends_over_plain_http(visit, server):
    (ada,) = await lobby(server, 1)
    link = f"http://{LAN_HOST}:{server.port}/r/{ada.room['code']}"
    page = await visit(link)
    assert await page.evaluate("[isSecureContext, navigator.clipboard, crypto.subtle]") == [False, None, None]
    await button(page, "Copy link").click()
    await expect(await paste(page)).to_have_value(link)
    qr = page.get_by_role("img", name="QR code")
    await expect(qr).to_have_attribute("src", f"/api/qr?text={quote(link, safe='')}")
    await qr.evaluate("(image) => image.decode()")

    await button(page, "Watch link").click()
    await button(page.get_by_role("dialog"), "Copy link").click()
    await page.keyboard.press("Escape")
    await expect(await paste(page)).to_have_value(re.compile(f"/w/{ada.room['watch_code']}$"))
    await ada.start()
    await expect(page.locator("[data-card]")).to_have_count(40)


@pytest.mark.parametrize("public_url", [None, f"http://{LAN_HOST}:8040"])
async def test_on_localhost_the_link_is_one_that_friends_can_open_or_says_that_it_is_not(
    visit, start_server, public_url
):
    server = await start_server(public_url=public_url)
    (ada,) = await lobby(server, 1)
    page = await take_over(visit, server, ada)
    await expect(page.locator(".invite-link")).to_have_text(
        f"{public_url or server.url}/r/{ada.room['code']}"
    )
    await expect(page.get_by_text("only on this computer")).to_be_visible(visible=not public_url)
    await expect(page.get_by_role("img", name="QR code")).to_be_visible(visible=bool(public_url))


async def test_the_host_changes_every_setting(visit, server):
    ada, bo = await lobby(server)
    page = await take_over(visit, server, ada)
    await expect(page.get_by_text("sees every card that is turned up").first).to_be_visible()
    await expect(page.get_by_label("Countdown", exact=True)).to_be_visible()  # Unfolded, to show the seed.
    for label in ("Any", "Free", "Off"):
        await page.get_by_role("radio", name=label).click()
    for label, choice in {
        "Game": "Forty Thieves",
        "Time limit": "5 minutes",
        "Countdown": "10 seconds",
    }.items():
        await page.get_by_label(label, exact=True).select_option(choice)
    for label in ("List the room", "Lock the room"):
        await page.get_by_label(label).click()

    room = await bo.until(lambda room: room["settings"]["locked"])
    assert (room["variant"], room["deal"]) == ("forty-thieves", "random")
    wanted = {"grade": "any", "undo": "free", "spectators": "off", "time_limit": 300, "countdown": 10}
    assert room["settings"] == wanted | {"seed": None, "listed": True, "locked": True, "rated": False}
    await expect(button(page, "Watch link")).to_be_hidden()
    await check_screen(page)

    stranger = await visit(page.url)
    await sees(stranger, "This room is locked")
    await page.get_by_label("Lock the room").click()
    await bo.until(lambda room: not room["settings"]["locked"])
    await button(stranger, "Try again").click()
    await expect(stranger.locator(".summary")).to_contain_text("5 minutes")


async def test_the_host_manages_the_seats_and_hands_the_room_over(visit, server):
    ada, bo, cy = await lobby(server, 3)
    page = await take_over(visit, server, ada)
    seats = page.locator(".roster li")
    await button(page, "Change your name").click()
    await page.keyboard.type("Countess")
    await page.keyboard.press("Enter")
    await bo.until(lambda room: racer(room, ada)["name"] == "Countess")

    await cy.close()
    await button(page, "Add a sharp bot").click()
    await bo.until(lambda room: len(room["players"]) == 4)
    await bo.ready()
    await expect(seats).to_contain_text(["Countess", re.compile("Bo ?ready"), "away", "Sharp bot"])
    await seats.last.get_by_role("button", name="Remove").click()
    await seats.nth(2).get_by_role("button", name="Remove").click()
    await button(page, "Remove").click()
    await expect(seats).to_have_count(2)

    await page.get_by_role("button", name=re.compile("Make.*the host")).click()
    await button(page, "Make host").click()
    await expect(button(page, "Start now")).to_be_hidden()
    await bo.send("remove", player=ada.player)
    await sees(page, "You were removed")


async def test_chat_has_reactions_a_mute_and_keeps_a_refused_line(visit, server):
    ada, bo = await lobby(server)
    page = await take_over(visit, server, ada)
    log, field = page.get_by_role("log"), page.get_by_label("Message", exact=True)
    await button(page, "Good luck").click()
    assert (await bo.receive("chat"))["text"] == "🍀"
    await bo.send("chat", text="you too")
    await expect(log).to_contain_text("you too")
    await button(page, "Mute").click()
    await page.reload()
    await expect(log.locator("p")).to_have_count(1)
    await button(page, "Unmute").click()
    await expect(log).to_contain_text("you too")

    await field.evaluate("""(field) => {
      for (let line = 1; line <= 12; line++) {
        field.value = `line ${line}`;
        field.form.requestSubmit();
      }
    }""")
    await expect(page.get_by_text("chatting too fast")).to_be_visible()
    await expect(field).to_have_value("line 12")
