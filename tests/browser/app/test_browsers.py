"""What other browsers than today's Chromium are given."""

import re
import struct

import pytest
from playwright.async_api import expect

from tests.browser.pages import CLIENT, sees
from tests.support.races import lobby


@pytest.mark.parametrize("lack", ["Array.prototype.toSorted", "HTMLScriptElement.supports"])
async def test_an_old_browser_is_told_and_takes_no_seat(visit, server, lack):
    (ada,) = await lobby(server, 1)
    page = await visit()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    await page.add_init_script(f"delete {lack}")
    await page.goto(f"{server.url}/r/{ada.room['code']}", wait_until="networkidle")
    await expect(page.get_by_text("This browser is too old")).to_be_visible()
    assert sockets == []


async def test_a_recent_browser_is_not(visit, server):
    page = await visit(server.url)
    await sees(page, "as a race")
    await expect(page.get_by_text("too old")).to_have_count(0)


def test_the_page_and_the_manual_name_the_same_browsers():
    page, manual = (
        re.findall(r"(?:Edge|Firefox|Safari) \d+(?:\.\d+)?", path.read_text("utf-8"))
        for path in (CLIENT / "i18n/en.js", CLIENT.parent / "docs/playing.md")
    )
    assert len(page) == 3
    assert page == manual


async def test_ios_has_an_icon_for_its_home_screen(server):
    address = re.search('rel="apple-touch-icon" href="(.*?)"', (await server.get("/")).body.decode())[1]
    icon = await server.get(address)
    assert icon.headers["Content-Type"] == "image/png"
    assert struct.unpack(">II", icon.body[16:24]) == (180, 180)
