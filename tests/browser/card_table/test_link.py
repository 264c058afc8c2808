"""Play runs ahead of the server, and comes right whatever the link does."""

from random import Random

import pytest
from playwright.async_api import expect

from impatience.engine.moves import STOCK, WASTE
from tests.browser.positions import BIG_FORTY, FOUR_DECKS, fresh
from tests.browser.table import aim, play, read_board, shows, sit, turned, type_move
from tests.support.cases import win

MOVES = win(BIG_FORTY)["moves"]


@pytest.fixture
async def seat(visit, server):
    return await sit(visit, server, *fresh(BIG_FORTY))


async def test_moves_and_undo_show_before_the_server_answers(seat):
    seat.link.down.clear()
    await play(seat.page, MOVES[:3])
    await seat.page.keyboard.press("u")
    seat.push(*MOVES[:2])
    assert (await read_board(seat.page))["tableau"] == seat.game.tableau

    await type_move(seat.page, "draw")
    await expect(seat.page.locator("[data-pile=waste] > *")).to_have_count(1)
    assert (await read_board(seat.page))["waste"] == []
    seat.link.down.set()
    seat.push("draw")
    await seat.agrees()


async def test_fast_clicks_on_a_slow_link_draw_once_each(seat):
    seat.link.round_trip = 0.2
    stock = await aim(seat.page, STOCK)
    await seat.page.mouse.dblclick(*stock)
    await type_move(seat.page, MOVES[0])
    await seat.page.mouse.click(*stock, click_count=11)
    seat.push("draw", "draw", MOVES[0], *["draw"] * 10)
    await seat.agrees()
    await expect(seat.page.locator("[data-card]")).to_have_count(52)
    await expect(seat.page.locator(".table-line")).to_contain_text("no redeal")


async def test_play_at_a_round_trip_of_200_ms_is_never_refused(seat):
    seat.link.round_trip = 0.2
    await play(seat.page, MOVES[:45])
    seat.push(*MOVES[:45])
    await seat.agrees()
    assert [action["moves"] for action in seat.link.actions] == [[move] for move in MOVES[:45]]
    assert [message for message in seat.link.received if message["type"] == "error"] == []


async def test_a_refusal_with_later_moves_in_flight_returns_to_the_servers_board(seat):
    seat.link.alter = lambda message: message | {"moves": ["w>f"]} if message.get("seq") == 2 else message
    seat.link.up.clear()
    await play(seat.page, MOVES[:5])
    seat.link.alter = lambda message: message
    seat.link.up.set()
    seat.push(MOVES[0])
    await shows(seat.page, seat.game)
    await expect(seat.page.locator(".table-line")).to_have_text("The waste is empty.")

    await play(seat.page, MOVES[1:4])
    seat.push(*MOVES[1:4])
    await seat.agrees()
    await seat.page.reload()
    await shows(seat.page, seat.game)


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the draw is lost", "its ack is lost"])
async def test_a_link_that_drops_during_a_draw_draws_one_card(seat, lost):
    link = seat.link
    getattr(link, lost).clear()
    await type_move(seat.page, "draw")
    await link.until(lambda: link.actions)
    if lost == "down":
        await link.settled()
    await link.cut()
    await type_move(seat.page, MOVES[0])
    seat.push("draw", MOVES[0])
    await link.until(lambda: len(link.actions) == 2)
    await seat.agrees()
    await seat.page.reload()
    await shows(seat.page, seat.game)


async def test_an_action_that_vanishes_is_sent_again(seat):
    seat.link.alter = lambda message: None
    await type_move(seat.page, MOVES[0])
    await seat.link.until(lambda: seat.link.actions)
    seat.link.alter = lambda message: message
    await type_move(seat.page, "draw")
    seat.push(MOVES[0], "draw")
    await seat.agrees()


async def test_moves_made_while_redis_is_away_are_kept(visit, start_server, own_redis):
    seat = await sit(visit, await start_server(own_redis.url), *fresh(BIG_FORTY))
    own_redis.kill()
    await play(seat.page, MOVES[:3])
    await seat.link.until(lambda: any(each["type"] in ("error", "service") for each in seat.link.received))
    own_redis.start()
    await type_move(seat.page, "draw")
    seat.push(*MOVES[:3], "draw")
    await seat.agrees()


async def test_random_play_over_a_bad_link_ends_on_the_servers_board(visit, server):
    seed, game = fresh(FOUR_DECKS)
    seat, random = await sit(visit, server, seed, game), Random(3)
    page, link = seat.page, seat.link
    for step in range(90):
        link.round_trip = random.choice([0, 0.05])
        if step in (30, 60):
            await link.cut()
        if game.history and random.random() < 0.25:
            await page.keyboard.press("u")
            game.pop()
            continue
        move = random.choice(game.legal_moves())
        if move.source == WASTE:
            await turned(page)
        await type_move(page, move)
        game.push(move)
    await link.until(lambda: len(link.actions) == 90)
    await seat.agrees()
    await page.reload()
    await shows(page, game)

    # The reloaded page never saw the earlier positions, so these undos depend on the server's answers.
    for _ in range(3):
        await page.keyboard.press("u")
        game.pop()
    await seat.agrees()
