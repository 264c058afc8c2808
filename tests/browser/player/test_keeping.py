"""Keeping a player: through emptied storage, on a new device, and from a lost one."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import LAN_HOST, PHONE, button, check_screen, dialog, link, sees, take_over
from tests.support.daily import win_daily
from tests.support.races import eventually


async def named(visit, site, name, **options):
    """A browser whose storage, unlike the `visit` fixture's, is not put back at each load."""
    page = await visit(f"{site}/me", **options)
    await button(page, "Change name").click()
    await dialog(page).get_by_role("textbox").fill(name)
    await page.keyboard.press("Enter")
    await sees(page, name)
    return page


def devices(page):
    return page.get_by_role("list", name="Devices").get_by_role("listitem")


@pytest.fixture
def site(server):
    """Passkeys need a name, and a secure context."""
    return f"http://localhost:{server.port}"


async def plug_in_authenticator(page):
    """Returns a function that sends it a command."""
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("WebAuthn.enable")
    options = {"protocol": "ctap2", "transport": "internal"} | dict.fromkeys(
        ("hasResidentKey", "hasUserVerification", "isUserVerified"), True
    )
    key = await devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    return lambda command, **fields: devtools.send(f"WebAuthn.{command}", key | fields)


async def test_the_cookie_outlasts_emptied_storage(visit, server):
    page = await named(visit, server.url, "Ada")
    (cookie,) = await eventually(page.context.cookies)
    assert (cookie["httpOnly"], await page.evaluate("document.cookie")) == (True, "")
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await sees(page, "Ada")
    await expect(devices(page)).to_have_count(1)
    assert await page.evaluate("localStorage['impatience.name']") == "Ada"


async def test_a_code_brings_the_player_to_a_new_phone_which_shuts_the_lost_one_out(visit, server):
    site = f"http://{LAN_HOST}:{server.port}"
    lost = await named(visit, site, "Ada")
    await expect(button(lost, "Add a passkey")).to_have_count(0)
    await button(lost, "Make a recovery code").evaluate("(button) => (button.click(), button.click())")
    await expect(dialog(lost)).to_have_count(1)
    await lost.mouse.click(5, 5)
    code = await lost.locator(".recovery-code").inner_text()
    await check_screen(lost)
    await button(lost, "I have saved it").click()

    phone = await visit(f"{site}/me", size=PHONE)
    await button(phone, "Sign in").click()
    await phone.get_by_label("Recovery code").fill(code[::-1])
    await button(phone, "Use this code").click()
    await expect(dialog(phone).get_by_role("alert")).to_contain_text("nobody's")
    await check_screen(phone)
    await phone.get_by_label("Recovery code").fill(code.lower().replace("-", " "))
    await button(phone, "Use this code").click()
    await sees(phone, "Ada")
    await expect(devices(phone)).to_have_count(2)

    await button(phone, "Sign out the others").click()
    await button(dialog(phone), "Sign out").click()
    await expect(devices(phone)).to_have_text([re.compile("This device")])
    await expect(lost.locator(".site-notice")).to_contain_text("This device has been signed out.")
    await lost.reload()
    await expect(button(lost, "Make a recovery code")).to_be_visible()
    assert "Ada" not in await lost.locator("main").inner_text()


async def test_a_passkey_signs_in_until_it_is_removed(visit, server, site, shared_redis):
    laptop = await named(visit, site, "Ada")
    laptops_key = await plug_in_authenticator(laptop)
    await button(laptop, "Add a passkey").click()
    await expect(laptop.get_by_role("list", name="Ways back in")).to_contain_text("Passkey from")
    player = (await laptop.evaluate("localStorage['impatience.token']")).partition(".")[0]
    name_key = server.node.stores.players.key(player, "name")
    assert shared_redis.command("TTL", name_key) == -1
    (passkey,) = (await laptops_key("getCredentials"))["credentials"]

    async def sign_in_with_a_copy(**changes):
        page = await visit(f"{site}/me")
        await (await plug_in_authenticator(page))("addCredential", credential=passkey | changes)
        await button(page, "Sign in").click()
        await button(page, "Use a passkey").click()
        return page

    await sees(await sign_in_with_a_copy(signCount=5), "Ada")
    replayed = await sign_in_with_a_copy(signCount=5)
    await expect(dialog(replayed).get_by_role("alert")).to_contain_text("could not be verified")

    await laptop.get_by_role("button", name="Remove the passkey").click()
    await button(dialog(laptop), "Remove").click()
    await expect(laptop.get_by_role("list", name="Ways back in")).to_have_count(0)
    assert shared_redis.command("TTL", name_key) > 0
    await expect(dialog(await sign_in_with_a_copy(signCount=9)).get_by_role("alert")).to_contain_text(
        "nobody's"
    )


async def test_the_offer_comes_with_something_to_lose_and_the_data_can_be_taken_away(visit, daily_server):
    ada = await daily_server.client("Ada")
    await win_daily(daily_server, ada)
    page = await take_over(visit, daily_server, ada)
    await link(page, "Keep your player").click()
    await expect(page.locator("main h2").first).to_have_text("Keep your player")

    async with page.expect_download() as download:
        await button(page, "Download my data").click()
    data = json.loads((await (await download.value).path()).read_text(encoding="utf-8"))
    assert (data["name"], len(data["profile"]["best"])) == ("Ada", 1)
    assert ",daily,easy,won," in data["tables"]["big-forty-races.csv"]
