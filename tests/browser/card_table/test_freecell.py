"""FreeCell at the table."""

from playwright.async_api import expect

from impatience.engine import Game
from tests.browser.pages import PHONE, button, check_screen
from tests.browser.positions import fresh, is_dead_end
from tests.browser.table import aim, drag, play, sit, type_move
from tests.solver.games import bot_game
from tests.support.cases import win

# The top cards of ms-1 are 6S 9C 2H 6H 6C 3D 8C TC, over 6D 8S 8D QS 8H 2C JH 7D.


async def test_a_game_is_won_by_keys_and_finished_in_one_step(visit, server):
    seat = await sit(visit, server, *fresh("freecell"), reduced_motion="reduce")
    moves = win("freecell")["moves"]
    last = max(index for index, move in enumerate(moves) if not move.endswith(">f"))
    await play(seat.page, moves[: last + 1], by=type_move)
    await button(seat.page, "Send all home").click()
    await expect(seat.page.locator("[data-pile=f] [data-card]")).to_have_count(52)


async def test_a_tap_uses_a_cell_and_a_drag_moves_a_run_through_them(visit, server):
    seat = await sit(visit, server, "ms-1", Game.from_seed("freecell", "ms-1"), size=PHONE, has_touch=True)
    page = seat.page
    await expect(button(page, "Waste")).to_have_count(0)
    await page.touchscreen.tap(*await aim(page, 7))
    seat.push("t7>c0")
    await seat.agrees()
    await expect(button(page, "Cell 1, 10 of clubs")).to_be_attached()
    await check_screen(page)
    await drag(page, "t0>t7")
    await drag(page, "t7>t6x2")
    seat.push("t0>t7", "t7>c1", "t7>t6", "c1>t6")
    await seat.agrees()

    for move in ("t1>c1", "t2>c2", "t3>c3"):
        await drag(page, move)
        seat.push(move)
    await drag(page, "t6>t1x2")
    await expect(page.locator(".table-line")).to_contain_text("room to move only 1 of these 2 cards")
    await seat.agrees()


async def test_a_dead_end_is_told(visit, server):
    games = ((f"ms-{number}", bot_game("freecell", f"ms-{number}", "casual")) for number in range(1, 99))
    seed, game = next((seed, game) for seed, game in games if game.legal_moves() and is_dead_end(game))
    seat = await sit(visit, server, seed, game)
    await expect(seat.page.get_by_role("group", name="Dead end")).to_be_visible()
