"""The site on a sub-path of a domain that holds other things too."""

import re
from urllib.parse import urljoin

import pytest
from playwright.async_api import expect

from tests.browser.pages import LAN_HOST, button, finish, link
from tests.browser.table import play
from tests.support.domain import Domain
from tests.support.races import WIN, eventually, lobby

STORED = "() => ({ ...localStorage })"
LINKS = "() => [...document.links].map((link) => link.href)"


@pytest.fixture
async def domain():
    async with Domain() as domain:
        yield domain


@pytest.fixture
def open_site(domain, start_server, key_prefix):
    async def start(base, *, strip=False):
        url = f"http://{LAN_HOST}:{domain.port}{base}"
        server = await start_server(public_url=url, key_prefix=key_prefix + base.replace("/", "."))
        domain.mount(base, server, strip=strip)
        return server, url

    return start


@pytest.mark.parametrize("strip", [True, False])
async def test_a_race_never_leaves_the_sub_path(open_site, domain, visit, strip):
    server, url = await open_site("/games/cards", strip=strip)
    (ada,) = await lobby(server, 1)
    invite = f"{url}/r/{ada.room['code']}"
    bo = await visit(f"{url}/r/{ada.room['code'].lower()}", reduced_motion="reduce")
    await expect(bo.locator(".invite-link")).to_have_text(invite)
    await expect(bo).to_have_url(invite)
    await expect(bo.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    await bo.reload()
    await expect(bo.locator(".invite-link")).to_be_visible()
    assert await bo.evaluate("headStart.join.code") == ada.room["code"]
    assert len((await ada.sync())["players"]) == 2

    await ada.start()
    await play(bo, WIN["moves"][:5])
    await ada.finish()
    await finish(bo)
    await link(bo, "Replay").click()
    await expect(bo).to_have_url(f"{url}/replay/{ada.room['race']}")
    await expect(link(bo, "Download")).to_be_visible()
    assert all(address.startswith(f"{url}/") for address in await bo.evaluate(LINKS))
    await bo.go_back()
    await expect(link(bo, "Replay")).to_be_visible()
    assert domain.strays == []


async def test_the_pages_and_the_manifest_know_their_place(open_site, domain, visit):
    _, url = await open_site("/cards", strip=True)
    page = await visit(url)
    await expect(link(page, "Play")).to_have_attribute("aria-current", "page")
    await link(page, "Daily").click()
    await expect(page).to_have_url(re.compile(f"^{url}/daily/[\\w-]+$"))
    await expect(link(page, "Daily")).to_have_attribute("aria-current", "page")
    await page.set_viewport_size({"width": 320, "height": 640})
    await expect(link(page, "Play")).to_be_hidden()

    address = await page.locator("link[rel=manifest]").evaluate("(link) => link.href")
    manifest = await page.evaluate("(url) => fetch(url).then((answer) => answer.json())", address)
    assert urljoin(address, manifest["scope"]) == urljoin(address, manifest["start_url"]) == f"{url}/"
    assert all(urljoin(address, icon["src"]).startswith(f"{url}/static/") for icon in manifest["icons"])
    await page.goto(f"{url}/no/such/page")
    await link(page, "Home").click()
    await expect(button(page, "Race your friends")).to_be_visible()
    assert domain.strays == []


async def test_sites_on_one_domain_keep_a_player_each(open_site, visit):
    page, tokens = await visit(), {}
    sites = {base: await open_site(base) for base in ("/club", "/school", "")}
    for base, (_, url) in [*sites.items()] * 2:
        key = f"{base}:impatience.token".removeprefix(":")
        await page.goto(f"{url}/rules")
        token = await eventually(lambda key=key: page.evaluate("(key) => localStorage.getItem(key)", key))
        await expect(page.locator("html")).to_have_attribute("data-connection", "open")
        assert tokens.setdefault(key, token) == token
    assert tokens.items() <= (await page.evaluate(STORED)).items()
    assert len(set(tokens.values())) == 3
