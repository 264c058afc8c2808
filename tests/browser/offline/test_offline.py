"""The service worker, and games without a server."""

import json
import re
import shutil
import struct
from urllib.parse import urljoin

import pytest
from playwright.async_api import expect

from impatience.app.web_client.files import client_folder
from impatience.engine import Game
from impatience.solver import solve
from tests.browser.pages import CLIENT, LAN_HOST, at_table, button, check_screen, dialog, finish, link, sees
from tests.browser.table import SMALL_WINDOW, play, set_auto_play, shows, type_move
from tests.support.domain import Domain
from tests.support.races import WIN, eventually, lobby, race

SEEDS = json.loads((CLIENT / "features/offline/deals.json").read_text("utf-8"))[0]["seeds"]
GAME_KEY = "impatience.offline.game"
CACHED = """async () => Promise.all((await caches.keys()).map(
  async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)))"""
CACHED_TEXT = f"""async () => (await Promise.all((await ({CACHED})()).flat().map(
  async (url) => (await caches.match(url, {{ ignoreVary: true }})).text()))).join()"""
UPDATE = """async () => {
  const changed = new Promise((resolve) => navigator.serviceWorker.oncontrollerchange = resolve);
  await (await navigator.serviceWorker.ready).update();
  await changed;
}"""


@pytest.fixture
def open_app(visit, expected_errors):
    expected_errors.extend(["net::ERR_", "WebSocket connection"])

    async def open_page(url, **options):
        return await visit(
            url, service_workers="allow", size=SMALL_WINDOW, reduced_motion="reduce", **options
        )

    return open_page


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the client, which the next server to start will serve."""
    folder = shutil.copytree(client_folder(), tmp_path / "client_web")
    monkeypatch.setattr("impatience.app.web_client.routes.client_folder", lambda: folder)
    return folder


async def installed(page):
    await page.wait_for_function(
        "() => navigator.serviceWorker.controller?.state === 'activated'", polling=100
    )


async def forget_http_cache(page):
    """Otherwise it would answer for a file that the worker lacks."""
    await (await page.context.new_cdp_session(page)).send("Network.clearBrowserCache")


async def cut_off(page, server):
    await server.stop()
    await page.context.set_offline(True)
    await forget_http_cache(page)


async def one_cache_is_left(page):
    async def is_so():
        return len(await page.evaluate(CACHED)) == 1

    await eventually(is_so)


async def stored_game(page):
    return json.loads(await page.evaluate(f"localStorage['{GAME_KEY}']"))


async def test_with_no_network_the_app_opens_and_a_game_outlasts_a_reload(open_app, server):
    page = await open_app(server.url)
    await installed(page)
    for path in ("/healthz", "/api/rooms", "/static/app/main.js"):
        async with page.expect_response(server.url + path) as answer:
            await page.evaluate("(path) => fetch(path).then(() => {})", path)
        assert not (await answer.value).from_service_worker
    (files,) = await page.evaluate(CACHED)
    assert [url for url in files if not re.search(r"/static/.+\.[0-9a-f]{10}\.\w+$", url)] == []
    await cut_off(page, server)
    await page.goto(f"{server.url}/rules")
    await sees(page, "Losing")

    opened = await page.goto(server.url)
    assert opened.headers["content-security-policy"].startswith("default-src 'self'")
    await sees(page, "The server could not be reached.")
    await link(page, "Play offline").click()
    await button(page, "Play").click()
    game = Game.from_seed("big-forty", SEEDS["medium"][0])
    await shows(page, game)
    await expect(page.get_by_text("Known deal · unranked")).to_be_visible()
    await set_auto_play(page, False)
    for _ in range(3):
        await type_move(page, "draw")
    await button(page, "Undo").click()
    game.push("draw")
    game.push("draw")
    await shows(page, game)

    await page.keyboard.press("p")
    await sees(page, "Paused")
    await expect(page.locator("[data-card]")).to_have_count(0)
    paused = await stored_game(page)
    await page.reload()
    await sees(page, "Paused")
    assert await stored_game(page) == paused
    await page.keyboard.press("p")
    await shows(page, game)

    await page.reload()
    await button(page, "Resume").click()
    await shows(page, game)
    assert (await stored_game(page))["playedMs"] > paused["playedMs"] > 0
    for _ in range(2):
        await button(page, "Undo").click()
    await shows(page, Game.from_seed("big-forty", SEEDS["medium"][0]))

    await finish(page)
    await sees(page, "Game over")
    await button(page, "New deal").click()
    await button(page, "Play").click()
    await shows(page, Game.from_seed("big-forty", SEEDS["medium"][1]))
    with pytest.raises(Exception, match="net::ERR_"):
        await page.goto(f"{server.url}/healthz")


async def test_a_damaged_game_is_kept_up_to_the_damage_and_can_be_won(visit, server):
    game = Game.from_seed("big-forty", seed := SEEDS["easy"][0])
    *moves, last = map(str, solve(game, 10).moves)
    stored = {"variant": "big-forty", "seed": seed, "actions": [*moves, "t99>f"], "playedMs": 61_000}
    page = await visit(size=SMALL_WINDOW, reduced_motion="reduce")
    await page.add_init_script(
        f"if (location.host) localStorage['{GAME_KEY}'] ??= {json.dumps(json.dumps(stored))}"
    )
    await page.goto(server.url)
    await link(page, "Back to your offline game").click()
    await expect(page.get_by_text("1:01")).to_be_visible()
    await button(page, "Resume").click()
    await type_move(page, last)
    await sees(page, "You won!")
    assert await page.evaluate(f"localStorage['{GAME_KEY}']") is None

    await button(page, "Same deal again").click()
    await shows(page, game)
    await type_move(page, "draw")
    await button(page, "Restart").click()
    await button(dialog(page), "Restart").click()
    await eventually(lambda: page.evaluate(f"localStorage['{GAME_KEY}'].includes('restart')"))
    await shows(page, game)
    await check_screen(page)

    other = await visit(f"{server.url}/offline", context=page.context)
    await button(other, "Resume").click()
    await sees(page, "Paused")


async def test_an_upgrade_leaves_an_open_race_on_its_own_release(checkout, start_server, open_app):
    server = await start_server()
    (ada,) = await lobby(server, 1)
    page = await open_app(f"{server.url}/r/{ada.room['code']}")
    await installed(page)
    await ada.start()
    await play(page, WIN["moves"][:2])
    await ada.finish()
    await page.evaluate("window.neverReloaded = true")

    await server.stop()
    replay = checkout / "features/replay/page.js"
    replay.write_text(f"{replay.read_text('utf-8')}\nwindow.isUpgraded = true;\n", "utf-8")
    await server.start()
    await forget_http_cache(page)
    await page.evaluate(UPDATE)
    await play(page, WIN["moves"][2:4])
    await finish(page)
    # The server no longer has this page's bundle.
    await link(page, "Replay").click()
    await expect(link(page, "Download")).to_be_visible()
    assert await page.evaluate("[window.neverReloaded, window.isUpgraded]") == [True, None]

    await page.reload()
    await expect(link(page, "Download")).to_be_visible()
    assert await page.evaluate("window.isUpgraded")
    await one_cache_is_left(page)


async def test_only_the_chosen_language_is_stored(checkout, start_server, open_app):
    (checkout / "i18n/eo.js").write_text(
        'export const language = { tag: "eo", name: "Esperanto", locale: "eo", direction: "ltr" };\n'
        'export const messages = { "home.offline": "Ludi senrete" };\n'
    )
    server = await start_server()
    page = await open_app(server.url)
    await installed(page)
    assert "Ludi senrete" not in await page.evaluate(CACHED_TEXT)
    (english,) = await page.evaluate("caches.keys()")

    await button(page, "Preferences").click()
    async with page.expect_navigation():
        await dialog(page).get_by_label("Language").select_option("eo")

    async def english_is_gone():
        return english not in await page.evaluate("caches.keys()")

    await eventually(english_is_gone)
    await cut_off(page, server)
    await page.goto(f"{server.url}/offline")
    await sees(page, "Ludi senrete")


class Proxy(Domain):
    server_is_away = False

    async def serve(self, from_client, to_client):
        if self.server_is_away:
            await from_client.readuntil(b"\r\n\r\n")
            to_client.write(b"HTTP/1.1 502 Bad Gateway\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")
        else:
            await super().serve(from_client, to_client)


async def test_on_a_sub_path_it_stands_in_for_a_server_that_is_away(start_server, open_app, expected_errors):
    expected_errors.append("status of 502")
    async with Proxy() as domain:
        url = f"http://127.0.0.1:{domain.port}/games/cards"
        domain.mount("/games/cards", await start_server(public_url=url), strip=True)
        page = await open_app(f"{url}/")
        await installed(page)
        assert await page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == f"{url}/"
        assert domain.strays == []

        domain.server_is_away = True
        await forget_http_cache(page)
        await page.reload()
        await sees(page, "The server could not be reached.")
        await link(page, "Play offline").click()
        await expect(page).to_have_url(f"{url}/offline")
        await button(page, "Play").click()
        await shows(page, Game.from_seed("big-forty", SEEDS["medium"][0]))
        assert (await page.goto(f"{url}/api/openapi.json")).status == 502


async def test_the_worker_is_not_registered_during_a_race(visit, server):
    ada, bo = await race(server)
    await bo.close()
    page = await visit(token=bo.token, size=SMALL_WINDOW, reduced_motion="reduce")
    await page.clock.install()
    await page.add_init_script("navigator.serviceWorker.register = async () => (window.registered = {})")
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await at_table(page)
    await page.clock.run_for(5000)
    assert await page.evaluate("window.registered") is None
    await ada.finish()
    await finish(page)
    await link(page, "Replay").wait_for()
    await page.clock.run_for(5000)
    assert await page.evaluate("window.registered") == {}


async def test_plain_http_plays_on_and_offers_nothing_offline(visit, server):
    page = await visit(f"http://{LAN_HOST}:{server.port}", service_workers="allow", size=SMALL_WINDOW)
    await expect(button(page, "Play solo")).to_be_visible()
    assert not await page.evaluate("'serviceWorker' in navigator")
    await expect(page.locator("a[href$=offline]")).to_have_count(0)
    await button(page, "Play solo").click()
    await at_table(page)


async def test_the_manifests_icons_have_the_sizes_that_it_states(server):
    address = re.search(r'rel="manifest" href="([^"]+)"', (await server.get("/")).body.decode())[1]
    icons = [icon for icon in (await server.get(address)).json["icons"] if icon["type"] == "image/png"]
    for icon in icons:
        picture = (await server.get(urljoin(address, icon["src"]))).body
        assert "{}x{}".format(*struct.unpack(">II", picture[16:24])) == icon["sizes"]
    offered = {(icon["sizes"], icon.get("purpose", "any")) for icon in icons}
    assert offered == {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
