"""Klondike at the table."""

from playwright.async_api import expect

from impatience.engine import STOCK, Game, Sight
from impatience.engine.moves import SUIT_FOUNDATIONS
from tests.browser.pages import PHONE, button, check_screen
from tests.browser.positions import fresh
from tests.browser.table import aim, drag, set_auto_play, shows, sit
from tests.solver.games import played
from tests.support.cases import win

# The top cards of seed 1 are 8S 6C 2D 4S TC 7C 8D, over - 5S 6H 5D 9C 7H 4C. Its stock begins AS 9S 6D KH.


def after(moves):
    return "1", played(Game.from_seed("klondike", "1"), moves.split())


async def test_a_game_by_threes_is_won_by_drag_and_finished_in_one_step(visit, server):
    seed, game = fresh("klondike-3")
    opening, moves = win("klondike-3")["moves"][:40], win("klondike-3")["moves"][40:]
    seat = await sit(visit, server, seed, played(game, opening), reduced_motion="reduce")
    last = max(index for index, move in enumerate(moves) if ">t" in move)
    for index, move in enumerate(moves):
        if index > last and not Sight.of(seat.game).unseen:
            break
        await drag(seat.page, move)
        seat.push(move)
        await shows(seat.page, seat.game)
    await button(seat.page, "Send all home").click()
    await expect(seat.page.locator("[data-pile=f] [data-card]")).to_have_count(52)


async def test_a_card_turns_up_when_uncovered_and_down_again_on_undo(visit, server):
    seat = await sit(visit, server, *after(""), size=PHONE, has_touch=True)
    page = seat.page
    await expect(page.locator("[data-pile^=t] > .card-back")).to_have_count(21)
    await expect(button(page, "Pile 6, 7 of clubs, over 5 face-down cards")).to_be_attached()
    await page.touchscreen.tap(*await aim(page, 5))
    seat.push("t5>t6")
    await seat.agrees()
    await expect(page.get_by_text("7 of clubs onto 8 of diamonds, pile 7.", exact=True)).to_be_attached()
    await expect(page.get_by_text("Turned up 7 of hearts.")).to_be_attached()
    await expect(button(page, "Hearts foundation, empty")).to_be_attached()
    await check_screen(page)
    await button(page, "Undo").click()
    seat.game.pop()
    await seat.agrees()
    await expect(page.locator("[data-pile^=t] > .card-back")).to_have_count(21)


async def test_one_undo_takes_back_a_move_with_all_that_auto_play_uncovered(visit, server):
    seat = await sit(visit, server, "19", Game.from_seed("klondike", "19"))
    await set_auto_play(seat.page, True)
    await drag(seat.page, "t6>t4")
    await seat.link.until(lambda: len(seat.link.actions) == 4)
    await seat.link.settled()
    await button(seat.page, "Undo").click()
    await seat.agrees()


async def test_the_waste_turns_over_and_a_later_pass_needs_no_server(visit, server):
    seat = await sit(visit, server, *after("draw " * 24))
    await expect(seat.page.locator(".board-stock > svg")).to_be_visible()
    await seat.page.mouse.click(*await aim(seat.page, STOCK))
    seat.push("draw")
    await seat.agrees()
    await seat.page.reload()
    await shows(seat.page, seat.game)
    await seat.link.cut()
    await seat.page.keyboard.press("d")
    seat.push("draw")
    await shows(seat.page, seat.game)


async def test_draws_made_on_a_stalled_link_are_each_told_with_their_own_count(visit, server):
    seat = await sit(visit, server, "1", Game.from_seed("klondike-3", "1"))
    seat.link.down.clear()
    await seat.page.keyboard.type("dd")
    await expect(button(seat.page, "Stock, 18 cards")).to_be_attached()
    seat.link.down.set()
    for left in (21, 18):
        await expect(seat.page.get_by_text(f"{left} left")).to_be_attached()


async def test_a_card_comes_back_from_home_by_drag_and_not_by_tap_and_auto_play_leaves_it(visit, server):
    seat = await sit(visit, server, *after("draw w>f"))
    await set_auto_play(seat.page, True)
    await seat.page.mouse.click(*await aim(seat.page, SUIT_FOUNDATIONS[0]))
    await seat.agrees()
    await drag(seat.page, "fS>t2")
    await seat.page.keyboard.press("d")  # A draw first lets auto-play take what it will.
    seat.push("fS>t2", "draw")
    await seat.agrees()
