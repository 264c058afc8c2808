"""Keys in any layout, and what the table says and takes back."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import dialog
from tests.browser.positions import BIG_FORTY, find, fresh, homing
from tests.browser.table import set_auto_play, sit, type_move

CONTROL = 2
# What the keys in the places of D, U and Z type.
LAYOUTS = {
    "Russian": "вгя",
    "Greek": "δθζ",
    "Arabic": "يعئ",
    "Hebrew": "גוז",
    "Thai": "กีผ",
    "Korean": "ㅇㅕㅋ",
}


async def press(devtools, key, code, modifiers=0):
    for kind in ("keyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        await devtools.send("Input.dispatchKeyEvent", event)


async def test_keys_go_by_their_place_unless_the_layout_is_latin(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY))
    devtools = await seat.page.context.new_cdp_session(seat.page)
    for d, u, z in LAYOUTS.values():
        for key in ((d, "KeyD"), (u, "KeyU"), (d, "KeyD"), (z, "KeyZ", CONTROL)):
            await press(devtools, *key)
    # Dvorak, where E is in the place of D.
    await press(devtools, "e", "KeyD")
    await press(devtools, "d", "KeyH")
    seat.push("draw")
    await seat.agrees()
    assert [action["type"] for action in seat.link.actions] == ["move", "undo"] * 2 * len(LAYOUTS) + ["move"]
    await press(devtools, "؟", "Slash")
    await expect(dialog(seat.page)).to_contain_text("Keyboard shortcuts")


@pytest.mark.parametrize("undo", ["free", "safe"])
async def test_one_undo_takes_back_a_move_and_what_auto_play_made_of_it(visit, server, undo):
    def frees_a_card(game):
        for move in [] if homing(game) else game.legal_moves():
            following = game.copy()
            following.push(move)
            if move.source >= 0 and homing(following):
                return move
        return None

    seed, game, move = find(BIG_FORTY, frees_a_card)
    seat = await sit(visit, server, seed, game, undo=undo)
    await set_auto_play(seat.page, True)
    await type_move(seat.page, move)
    await seat.link.until(lambda: len(seat.link.actions) == 2)
    await seat.page.keyboard.press("u")
    await seat.agrees()


async def test_a_run_does_not_read_like_a_move(visit, server):
    seed, game, run = find(
        BIG_FORTY, lambda game: next((m for m in game.legal_moves() if m.count == 2), None)
    )
    page = (await sit(visit, server, seed, game)).page
    await type_move(page, run)
    await expect(page.locator("#announcements")).to_contain_text("Holding the run from")
    await expect(page.locator("#announcements")).to_contain_text("and 1 more")
