"""Whole games, won by each kind of input."""

from playwright.async_api import expect

from impatience.engine.moves import DRAW
from tests.browser.pages import PHONE, button
from tests.browser.positions import BIG_FORTY, FOUR_DECKS, find, fresh, win_by_taps, with_shortcuts
from tests.browser.table import aim, drag, play, sit, turned, type_move
from tests.support.cases import win
from tests.support.races import eventually


async def recorded_run(server, seat):
    async def public():
        answer = await server.get(f"/api/races/{seat.race}")
        return answer.status == 200 and answer.json

    return (await eventually(public))["players"][0]


async def test_big_forty_by_drag(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY), sound=True)
    moves = win(BIG_FORTY)["moves"]
    await play(seat.page, moves, by=drag)
    run = await recorded_run(server, seat)
    assert (run["status"], run["moves"]) == ("won", moves)


async def test_big_forty_by_touch_taps(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY), size=PHONE, has_touch=True, is_mobile=True)
    page, game = seat.page, seat.game
    assert win_by_taps(game, set())
    for index, move in enumerate(game.history):
        x, y = await aim(page, move.source, move.count)
        # Two quick taps on one spot would be a double tap, so they alternate between a card's sides.
        await page.touchscreen.tap(x + (10 if index % 2 else -10), y)
        if move == DRAW:
            await turned(page)
    run = await recorded_run(server, seat)
    assert (run["status"], run["moves"]) == ("won", [move.text for move in game.history])


async def test_big_forty_by_keyboard_alone_with_reduced_motion(visit, server):
    seat = await sit(visit, server, *fresh(BIG_FORTY), reduced_motion="reduce")
    moves = win(BIG_FORTY)["moves"]
    for move in moves:
        await type_move(seat.page, move)
        if move == "draw":
            await turned(seat.page)
    assert await seat.page.evaluate("document.querySelector('.board').getAnimations({subtree: true})") == []
    await expect(seat.page.locator("#announcements")).to_contain_text("Every card is home")
    run = await recorded_run(server, seat)
    assert (run["status"], run["moves"]) == ("won", moves)


async def test_four_decks_with_run_shortcuts(visit, server):
    seed, game = fresh(FOUR_DECKS)
    seat = await sit(visit, server, seed, game, reduced_motion="reduce")
    line = with_shortcuts(FOUR_DECKS, seed, win(FOUR_DECKS)["moves"])
    await play(seat.page, line, by=lambda page, move: (drag if move.count > 1 else type_move)(page, move))
    assert (await recorded_run(server, seat))["status"] == "won"
    several = [len(action["moves"]) > 1 for action in seat.link.actions]
    assert several == [move.count > 1 for move in line]
    assert sum(several) > 20


async def test_a_certain_win_is_one_action_sent_before_its_cards_fly(visit, server):
    moves = win(FOUR_DECKS)["moves"]
    certain = max(index for index, move in enumerate(moves) if not move.endswith(">f")) + 1
    seed, game, _ = find(FOUR_DECKS, lambda game: len(game.history) == certain)
    seat = await sit(visit, server, seed, game)
    # With animations frozen, a client that waited for them would never win.
    devtools = await seat.page.context.new_cdp_session(seat.page)
    await expect(button(seat.page, "Send all home")).to_be_visible()
    await devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    await button(seat.page, "Send all home").click()
    assert (await recorded_run(server, seat))["status"] == "won"
    assert [len(action["moves"]) for action in seat.link.actions] == [208 - game.home]
    await expect(seat.page.locator(".table-fountain > *").first).to_be_attached()
