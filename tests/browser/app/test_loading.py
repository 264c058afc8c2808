"""What a page fetches, and what happens while it does."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from impatience.app.web_client.build import Build
from impatience.app.web_client.files import list_files
from tests.browser.link import Link
from tests.browser.pages import CLIENT, at_table, button, sees
from tests.released.wire import serving
from tests.support.races import eventually, lobby


async def hold_back(page, module):
    """Keeps a module from loading until the returned event is set."""
    release = asyncio.Event()

    async def hold(route):
        await release.wait()
        await route.continue_()

    await page.route(re.compile(rf"/static/{module}\.\w+\.js"), hold)
    return release


@pytest.mark.parametrize("path", ["/", "/r/ZZZZZZ", "/w/ZZZZZZ", "/daily", "/me", "/rules"])
async def test_a_page_asks_only_for_hashed_addresses(visit, server, path):
    page = await visit()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(server.url + path, wait_until="networkidle")
    files = [url for url in asked if "/static/" in url]
    assert len(files) > 3
    assert [url for url in files if not re.search(r"\.[0-9a-f]{10}\.\w+$", url)] == []


async def test_the_lobby_needs_no_file_that_was_not_preloaded(visit, server):
    (ada,) = await lobby(server, 1)
    url = f"{server.url}/r/{ada.room['code']}"
    page = await visit()
    release = await hold_back(page, "features/room/later-screens")
    await page.goto(url)
    await expect(button(page, "I’m ready")).to_be_visible()
    late = await page.evaluate("""() => performance.getEntriesByType("resource").map(({ name }) => name)
      .filter((url) => /\\.(js|css)$/.test(url))
      .filter((url) => !document.head.innerHTML.includes(new URL(url).pathname))""")
    ahead = Build(list_files(CLIENT)).needed_by("features/room/later-screens.js")
    assert {url.partition("/static/")[2] for url in late} <= {file.hashed_name for file in ahead}

    await ada.start()
    await sees(page, "Dealing…")
    release.set()
    await at_table(page)


async def test_the_seat_is_taken_before_the_modules_have_come_and_nothing_is_missed(visit, server):
    (ada,) = await lobby(server, 1)
    page = await visit(name="Bo")
    link = await Link.around(page)
    release = await hold_back(page, "app/main")
    await page.goto(f"{server.url}/r/{ada.room['code']}", wait_until="commit")
    await ada.until(lambda room: len(room["players"]) == 2)
    await ada.send("chat", text="early words")
    await link.until(lambda: any(message["type"] == "chat" for message in link.received))
    assert await page.evaluate("localStorage['impatience.token']") == link.received[0]["token"]

    release.set()
    await expect(page.get_by_role("log")).to_contain_text("early words")
    await expect(page.locator(".roster li")).to_have_count(2)
    assert [message["type"] for message in link.sent if message["type"] != "ping"] == ["hello", "join"]


@pytest.mark.parametrize("answered", [True, False])
async def test_a_socket_that_breaks_before_the_modules_have_come_is_replaced(visit, server, answered):
    (ada,) = await lobby(server, 1)
    page = await visit()
    link = await Link.around(page)
    link.alter = lambda message: message if answered or message["type"] != "join" else None
    release = await hold_back(page, "app/main")
    await page.goto(f"{server.url}/r/{ada.room['code']}", wait_until="commit")
    await page.wait_for_function(f"() => window.headStart?.received.length >= {1 + answered}", polling=50)
    link.alter = lambda message: message
    await link.cut()
    release.set()
    await expect(page.locator("html")).to_have_attribute("data-connection", "open")
    await ada.send("chat", text="back again")
    await expect(page.get_by_role("log")).to_contain_text("back again")
    await expect(page.locator(".roster li")).to_have_count(2)


async def test_a_wrong_code_is_tried_only_once(visit, server):
    page = await visit()
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/ZZZZZZ")
    await sees(page, "No such room")
    assert [message["type"] for message in link.sent].count("join") == 1


async def test_a_table_that_does_not_load_is_offered_again(visit, server, expected_errors):
    expected_errors.append("ERR_FAILED")
    (ada,) = await lobby(server, 1)
    page, table = await visit(), re.compile(r"/static/features/room/later-screens\.\w+\.js")
    await page.route(table, lambda route: route.abort())
    async with page.expect_event("requestfailed"):  # The lobby has tried to fetch it ahead.
        await page.goto(f"{server.url}/r/{ada.room['code']}")
    await ada.start()
    await sees(page, "This page did not load")
    await page.unroute(table)
    await button(page, "Try again").click()
    await at_table(page)


async def test_an_invite_link_seats_a_browser_whose_storage_is_blocked(visit, server):
    (ada,) = await lobby(server, 1)
    page = await visit()
    await page.add_init_script("Storage.prototype.getItem = () => { throw new DOMException('Blocked') }")
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await expect(page.locator(".roster li")).to_have_count(2)


async def test_a_blip_while_the_table_is_fetched_ahead_does_not_cost_the_race(visit, server, expected_errors):
    expected_errors.append("ERR_FAILED")
    (ada,) = await lobby(server, 1)
    page, sheet, dropped = await visit(), re.compile(r"/static/table/table\.\w+\.css"), []

    async def drop(route):
        await route.abort()
        dropped.append(route)

    await page.route(sheet, drop)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await eventually(lambda: len(dropped) >= 2)
    await page.unroute(sheet)
    await ada.start()
    await at_table(page)


@pytest.mark.parametrize("release", ["243c8f3"], indirect=True)
async def test_a_page_whose_socket_reaches_an_older_node_says_so_and_then_plays(
    visit, server, shared_redis, key_prefix, tmp_path, release
):
    (ada,) = await lobby(server, 1)
    shared = {"redis_url": shared_redis.url, "key_prefix": key_prefix, "allowed_origins": server.url}
    async with serving(release, tmp_path / "old.log", **shared) as old:
        page = await visit(name="Bo", bypass_csp=True)
        await page.add_init_script(f"""window.WebSocket = class extends WebSocket {{
          constructor(url) {{ super(window.upgraded ? url : "{old.process.ws_url}"); }} }}""")
        await page.goto(f"{server.url}/r/{ada.room['code']}")
        await expect(page.get_by_text("The server is being upgraded")).to_be_visible()
        await page.evaluate("window.upgraded = true")
        await expect(button(page, "I’m ready")).to_be_visible(timeout=30_000)
    assert [line["name"] for line in (await ada.sync())["players"]] == ["Ada", "Bo"]
