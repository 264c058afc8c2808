"""The table under a finger, and on a small screen."""

import re

import pytest
from playwright.async_api import expect

from impatience.engine.moves import FOUNDATION
from tests.browser.pages import CLIENT, LANDSCAPE, button, dialog, sees
from tests.browser.positions import BIG_FORTY, CLASSIC, find, fresh, homing, is_dead_end, played_out
from tests.browser.table import aim, sit
from tests.browser.touch import NARROW, PHONES, TOUCH_SCREEN, USUAL, Finger, middle

COVERED_CARDS = """(notice) => {
  const cover = notice.getBoundingClientRect();
  return [...document.querySelectorAll("[data-card]")].filter((card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return left < cover.right && right > cover.left && top < cover.bottom && bottom > cover.top;
  }).length;
}"""
# How bright a picture's darkest tenth is, and its middle.
INK_AND_PAPER = """async (png) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
  const greens = data.filter((_, index) => index % 4 === 1).sort();
  return [0.1, 0.5].map((share) => greens[Math.floor(greens.length * share)]);
}"""
# Safari's rule, which Chromium does not have.
AUDIO_ONLY_IN_A_TAP = """window.AudioContext = class extends AudioContext {
  state = "suspended";
  async resume() { window.audioStarted ||= ["click", "touchend"].includes(window.event?.type) }
}"""


def dead_end():
    return next(each for each in played_out(CLASSIC) if each[1].legal_moves() and is_dead_end(each[1]))


@pytest.mark.parametrize("size", PHONES)
async def test_a_tap_on_a_covered_waste_card_leaves_the_waste_open(visit, server, size):
    seed, game, _ = find(BIG_FORTY, lambda game: len(game.waste) == 3)
    page = (await sit(visit, server, seed, game, size=size, **TOUCH_SCREEN)).page
    pile = await page.locator("[data-pile=waste]").bounding_box()
    await (await Finger.on(page)).tap((pile["x"] + 4, pile["y"] + 8))
    await page.evaluate("new Promise((done) => setTimeout(done, 400))")
    await sees(dialog(page), "Waste")


async def test_the_first_tap_after_a_flick_counts(visit, server):
    seed, game, (home, *_) = find(BIG_FORTY, homing)
    seat = await sit(visit, server, seed, game, size=USUAL, **TOUCH_SCREEN)
    undo = await middle(button(seat.page, "Undo"))
    ends = await aim(seat.page, home.source), await aim(seat.page, FOUNDATION)
    finger = await Finger.on(seat.page)
    await finger.flick(*ends)
    await finger.tap(undo)
    await seat.link.until(lambda: [action["type"] for action in seat.link.actions] == ["move", "undo"])


@pytest.mark.parametrize("size", [*PHONES, LANDSCAPE])
async def test_a_dead_end_covers_no_card_and_has_no_hint(visit, server, size):
    page = (await sit(visit, server, *dead_end(), size=size, reduced_motion="reduce", **TOUCH_SCREEN)).page
    notice = page.get_by_role("group", name="Dead end")
    await expect(button(notice, "Dismiss")).to_be_in_viewport(ratio=1)
    await page.wait_for_function(
        f"(notice) => ({COVERED_CARDS})(notice) === 0", arg=await notice.element_handle()
    )
    await button(notice, "Dismiss").tap()
    await button(page, "Hint").tap()
    await expect(page.locator(".table-line")).to_have_text("No move helps here.")
    if size != LANDSCAPE:
        line, felt = [await page.locator(part).bounding_box() for part in (".table-line", ".table-felt")]
        assert line["y"] >= felt["y"] + felt["height"] - 1


async def test_close_stays_in_reach_and_back_closes_only_the_sheet(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY), size=NARROW, **TOUCH_SCREEN)
    page, address = seat.page, seat.page.url
    await button(page, "Rules").tap()
    assert await dialog(page).evaluate("(sheet) => (sheet.scrollTop = 1e4) && sheet.scrollTop") > 100
    await expect(button(dialog(page), "Close")).to_be_in_viewport(ratio=1)
    await page.evaluate("history.back()")
    await expect(dialog(page)).to_be_hidden()
    assert page.url == address
    await seat.agrees()
    assert len(seat.link.requests("join")) == 1


async def test_a_closed_dialog_costs_no_extra_back(visit, server):
    page = await visit(f"{server.url}/rules")
    for leave_by_link in (False, True):
        await page.get_by_role("link", name="Impatience, home").click()
        await button(page, "Preferences").click()
        await button(dialog(page), "Close").click()
        if leave_by_link:
            await page.get_by_role("link", name="You", exact=True).click()
            await expect(page).to_have_url(f"{server.url}/me")
            await page.evaluate("history.back()")
            await sees(page, "as a race")
        await page.evaluate("history.back()")
        await sees(page, "How to play")


async def test_back_does_not_lead_into_a_game_that_was_left(visit, server):
    page = await visit(server.url)
    await button(page, "Play solo").click()
    await button(page, "Menu").click()
    await button(page, "Leave").click()
    await button(page.get_by_role("dialog", name="Leave the game?"), "Leave").click()
    await sees(page, "as a race")
    behind = "navigation.entries().slice(0, navigation.currentEntry.index).map(({ url }) => url)"
    assert await page.evaluate(behind) == [f"{server.url}/"]


@pytest.mark.parametrize("device", ["light", "dark"])
async def test_a_browsers_forced_dark_mode_leaves_black_suits_readable(visit, server, device):
    seat = await sit(
        visit, server, *fresh(BIG_FORTY), size=USUAL, reduced_motion="reduce", color_scheme=device
    )
    page = seat.page
    await page.evaluate("$use('ui/prefs.js').prefs.set('theme', 'light')")
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    await page.reload()
    spade = page.locator("[data-pile^=t] > [data-card$=S]:last-child").first
    ink, paper = await page.evaluate(INK_AND_PAPER, list(await spade.screenshot()))
    assert ink < 80 < 200 < paper


async def test_audio_is_started_inside_a_tap(visit, server):
    page = await visit(size=USUAL, **TOUCH_SCREEN)
    await page.add_init_script(AUDIO_ONLY_IN_A_TAP)
    await page.goto(server.url)
    await button(page, "Race your friends").tap()
    await button(page, "I’m ready").tap()
    await page.wait_for_function("window.audioStarted")


def test_every_user_select_has_the_prefix_that_safari_needs():
    for sheet in CLIENT.rglob("*.css"):
        rules = sheet.read_text("utf-8")
        assert re.findall(r" user-select: (\w+)", rules) == re.findall(
            r"-webkit-user-select: (\w+)", rules
        ), sheet
