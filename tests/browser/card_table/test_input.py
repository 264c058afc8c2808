"""Taps, drags, keys and what the table does by itself."""

import pytest
from playwright.async_api import expect

from impatience.engine import Game, Move
from impatience.engine.cards import NEXT_UP, label
from impatience.engine.moves import FOUNDATION, WASTE
from tests.browser.pages import DESKTOP, PHONE, button
from tests.browser.positions import (
    BIG_FORTY,
    CLASSIC,
    FOUR_DECKS,
    building,
    cards_at,
    empty_piles,
    find,
    fresh,
    homing,
    is_dead_end,
    is_safe,
    obvious,
    played_out,
    run_moves,
)
from tests.browser.table import aim, drag, lift, read_board, set_auto_play, shows, sit, type_move
from tests.support.races import race


def line(page):
    return page.locator(".table-line")


async def after_auto_play(page):
    """Timers fire in order, so this one outlasts the table's pause before it acts by itself."""
    await page.evaluate("new Promise((done) => setTimeout(done, 300))")


def fits_both(game):
    homes = {move.source for move in homing(game)}
    return next((move for move in building(game) if move.source in homes and move.count == 1), None)


async def test_a_tap_prefers_home_and_a_drag_overrides_it(visit, server):
    seed, game, build = find(FOUR_DECKS, fits_both)
    seat = await sit(visit, server, seed, game)
    await seat.page.mouse.click(*await aim(seat.page, build.source))
    seat.push(Move(build.source, FOUNDATION))
    await seat.agrees()

    await button(seat.page, "Undo").click()
    game.pop()
    await seat.agrees()

    await lift(seat.page, build)
    fitting = [move for move in game.legal_moves() if move.source == build.source]
    await expect(seat.page.locator(".board-target")).to_have_count(len(fitting))
    await seat.page.mouse.up()
    seat.push(build)
    await seat.agrees()


async def test_drops_are_forgiving_and_refusals_say_why(visit, server):
    seed, game, (build, *_) = find(BIG_FORTY, lambda game: not empty_piles(game) and building(game))
    seat = await sit(visit, server, seed, game, size=DESKTOP)
    page = seat.page
    card = cards_at(game, build.source)[-build.count]
    wrong = next(pile for pile in range(10) if min(abs(pile - build.target), abs(pile - build.source)) > 1)
    await drag(page, Move(build.source, wrong, build.count))
    await expect(line(page)).to_have_text(f"{label(card)} can only go on {label(NEXT_UP[card])}.")
    await page.mouse.click(*await aim(page, wrong, 4))
    await expect(line(page)).to_contain_text("is covered")
    assert seat.link.actions == []

    await lift(page, build)
    x, y = await aim(page, build.target)
    await page.mouse.move(x + 70, y + 300)
    await page.mouse.up()
    seat.push(build)
    await seat.agrees()


async def test_a_finger_drags_and_a_cancelled_drag_puts_the_card_back(visit, server):
    seed, game, (home, *_) = find(BIG_FORTY, homing)
    seat = await sit(visit, server, seed, game, size=PHONE, has_touch=True, is_mobile=True)
    devtools = await seat.page.context.new_cdp_session(seat.page)
    ends = [await aim(seat.page, home.source), await aim(seat.page, FOUNDATION)]
    for ending in ("touchCancel", "touchEnd"):
        assert seat.link.actions == []
        for kind, (x, y) in zip(("touchStart", "touchMove"), ends, strict=True):
            await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        await expect(seat.page.locator(".card-carried")).to_have_count(1)
        await devtools.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})
        await expect(seat.page.locator(".card-carried")).to_have_count(0)
    seat.push(home)
    await seat.agrees()


def two_in_a_row(game):
    """A move home from the waste after which the next waste card would also move if tapped."""
    move = next((move for move in homing(game) if move.source == WASTE), None)
    following = game.copy()
    return move and (following.push(move) or obvious(following, WASTE, 1)) and move


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
async def test_a_double_click_moves_one_card(visit, server, finger):
    seed, game, move = find(FOUR_DECKS, lambda game: len(game.waste) > 9 and two_in_a_row(game))
    seat = await sit(visit, server, seed, game, has_touch=finger)
    x, y = await aim(seat.page, WASTE)
    if finger:
        devtools = await seat.page.context.new_cdp_session(seat.page)
        now = await seat.page.evaluate("Date.now() / 1000")
        for step, points in enumerate([[{"x": x, "y": y}], []] * 2):
            touch = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
            await devtools.send("Input.dispatchTouchEvent", touch | {"timestamp": now + step * 0.05})
    else:
        await seat.page.mouse.dblclick(x, y)
    await type_move(seat.page, "draw")
    seat.push(move, "draw")
    await seat.agrees()


async def test_plain_clicks_on_the_contracts_elements_play(visit, server):
    seed, game, (home, *_) = find(BIG_FORTY, homing)
    seat = await sit(visit, server, seed, game)
    await seat.page.locator(f"[data-pile=t{home.source}] [data-card]").last.click()
    await seat.page.locator("[data-pile=stock]").click()
    await seat.page.locator("[data-pile=stock]").dispatch_event("click")
    seat.push(home, "draw", "draw")
    await seat.agrees()


async def test_a_card_that_waits_to_be_dealt_takes_no_click_for_the_stock(visit, server):
    (ada,) = await race(server, 1)
    page = await visit(token=ada.token)
    # The deal stands still, with every card over the stock.
    await page.add_init_script("""{ const { animate } = Element.prototype;
      Element.prototype.animate = function (...args) {
        const animation = animate.apply(this, args);
        animation.pause();
        return animation;
      }; }""")
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await expect(page.locator("[data-card]")).to_have_count(40)
    box = await page.locator("[data-pile=stock]").bounding_box()
    under = "([x, y]) => document.elementFromPoint(x, y).closest('[data-pile]').dataset.pile"
    assert await page.evaluate(under, [box["x"] + 10, box["y"] + 10]) == "stock"


async def test_a_right_click_picks_up_for_a_click_to_put_down(visit, server):
    seed, game, build = find(FOUR_DECKS, fits_both)
    seat = await sit(visit, server, seed, game)
    await seat.page.mouse.click(*await aim(seat.page, build.source), button="right")
    await seat.page.mouse.click(*await aim(seat.page, build.target))
    seat.push(build)
    await seat.agrees()


async def test_auto_play_takes_safe_cards_but_not_one_just_undone(visit, server):
    def one_safe_card(game):
        following = game.copy()
        if [move.source >= 0 for move in homing(game)] != [True] or game.stock_left < 2:
            return None
        for move in (homing(game)[0], "draw", "draw"):
            following.push(move)
            if homing(following):
                return None
        return homing(game)[0]

    seed, game, safe = find(BIG_FORTY, one_safe_card)
    seat = await sit(visit, server, seed, game)
    await type_move(seat.page, "draw")
    seat.push("draw")
    await after_auto_play(seat.page)
    await seat.agrees()

    await set_auto_play(seat.page, True)
    seat.push(safe)
    await seat.agrees()

    await seat.page.keyboard.press("u")
    await type_move(seat.page, "draw")
    game.pop()
    seat.push("draw")
    await after_auto_play(seat.page)
    await seat.agrees()


async def test_auto_play_does_not_choose_between_twins(visit, server):
    def twins(game):
        cards = [cards_at(game, move.source)[-1] for move in homing(game)]
        return len(set(cards)) < len(cards) and not any(is_safe(game, move) for move in homing(game))

    seed, game, _ = find(FOUR_DECKS, lambda game: game.history and twins(game))
    last = game.pop()
    seat = await sit(visit, server, seed, game)
    await type_move(seat.page, last)
    seat.push(last)
    await seat.agrees()
    await set_auto_play(seat.page, True)
    await after_auto_play(seat.page)
    await seat.agrees()


async def test_a_run_without_room_says_how_many_empty_piles_it_needs(visit, server):
    def cramped(game):
        return len(empty_piles(game)) == 1 and next((run for run in run_moves(game) if run.count == 3), None)

    seed, game, run = find(FOUR_DECKS, cramped)
    seat = await sit(visit, server, seed, game)
    await drag(seat.page, run)
    await expect(line(seat.page)).to_have_text("Moving 3 cards needs 2 empty piles, and you have 1.")
    assert seat.link.actions == []


async def test_a_last_move_into_an_empty_pile_is_not_called_lost(visit, server):
    def only_into_a_gap(game):
        return game.waste and not (game.stock_left or homing(game) or building(game))

    seed, game, _ = find(BIG_FORTY, only_into_a_gap)
    seat = await sit(visit, server, seed, game)
    await after_auto_play(seat.page)
    await expect(seat.page.locator(".table-notice")).to_be_hidden()
    await seat.page.mouse.click(*await aim(seat.page, WASTE))
    seat.push(Move(WASTE, empty_piles(game)[0]))
    await seat.agrees()


async def test_a_lost_game_offers_undo_and_restart(visit, server):
    seed, game = next(each for each in played_out(BIG_FORTY) if each[1].status == "lost")
    seat = await sit(visit, server, seed, game)
    notice = seat.page.get_by_role("group", name="No moves left")
    await button(notice, "Undo").click()
    last = game.pop()
    await seat.agrees()
    await expect(notice).to_be_hidden()

    await type_move(seat.page, last)
    await button(notice, "Restart").click()
    await button(seat.page.get_by_role("dialog"), "Restart").click()
    await shows(seat.page, Game.from_seed(BIG_FORTY, seed))


async def test_a_dead_end_is_told_and_offers_finish(visit, server):
    seed, game = next(each for each in played_out(CLASSIC) if each[1].legal_moves() and is_dead_end(each[1]))
    seat = await sit(visit, server, seed, game, undo="none")
    notice = seat.page.get_by_role("group", name="Dead end")
    await expect(notice.get_by_role("button")).to_have_count(2)
    await expect(button(seat.page, "Undo")).to_have_count(0)
    await button(notice, "Finish").click()
    await expect(button(seat.page.get_by_role("dialog"), "Finish")).to_be_visible()


async def test_safe_undo_stops_at_a_draw(visit, server):
    seed, game = fresh(BIG_FORTY)
    seat = await sit(visit, server, seed, game, undo="safe")
    await type_move(seat.page, "draw")
    await type_move(seat.page, homing(game)[0])
    for _ in range(2):
        await seat.page.keyboard.press("Control+z")
    await expect(line(seat.page)).to_contain_text("a draw is final")
    seat.push("draw")
    await seat.agrees()
    await expect(button(seat.page, "Restart")).to_have_count(0)


async def test_a_solo_hint_rings_a_legal_move(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY))
    before = await read_board(seat.page)
    await button(seat.page, "Hint").click()
    await expect(line(seat.page)).to_contain_text("Hint: ")
    text = next(message["move"] for message in seat.link.received if message["type"] == "hint")
    move = next(move for move in seat.game.legal_moves() if move.text == text)
    ring, (x, y) = await seat.page.locator(".board-source").bounding_box(), await aim(seat.page, move.source)
    assert 0 < x - ring["x"] < ring["width"]
    assert 0 < y - ring["y"] < ring["height"]
    assert await read_board(seat.page) == before


async def test_leaving_calls_off_a_hint_that_has_not_come(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY))
    seat.link.alter = lambda message: None if message["type"] == "hint" else message
    await button(seat.page, "Hint").click()
    await seat.page.get_by_role("link", name="Impatience, home").click()
    await seat.link.cancelled("hint")
