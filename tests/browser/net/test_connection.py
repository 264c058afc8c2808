"""Reloads, restarts, second tabs, dead links and wrong clocks."""

import re
import time

import pytest
from playwright.async_api import expect

from impatience.engine import Game, deal
from tests.browser.link import Link
from tests.browser.pages import at_table, button, check_screen, sees, take_over
from tests.browser.table import play, shows
from tests.support.races import WIN, eventually, lobby, race, racer

MOVES = WIN["moves"]
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
async def server(start_server):
    return await start_server(rate_limits="off")


def after(count):
    game = Game(deal(WIN["variant"], WIN["seed"]))
    for move in MOVES[:count]:
        game.push(move)
    return game


def banner(page):
    return page.locator(".connection-banner")


async def stored(watcher, player, seq):
    """Wait until the server has that many of the player's actions."""

    async def has_them():
        return racer(await watcher.sync(), player)["seq"] == seq

    await eventually(has_them)


async def test_a_reload_and_a_server_restart_lose_no_move(visit, server, expected_errors):
    expected_errors += ["WebSocket connection to", "ERR_CONNECTION_REFUSED"]
    ada, bo = await race(server)
    page = await take_over(visit, server, ada)
    await play(page, MOVES[:3])
    await stored(bo, ada, 3)
    await page.reload()
    await shows(page, after(3))

    await server.stop()
    await expect(banner(page)).to_have_text("Reconnecting…")
    await play(page, MOVES[3:6])
    await server.start()
    await page.evaluate(WAKE)
    await expect(banner(page)).to_be_empty()
    await bo.reconnect()
    await stored(bo, ada, 6)
    await shows(page, after(6))


async def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight_back(visit, server):
    ada, bo = await race(server)
    first = await take_over(visit, server, ada)
    await at_table(first)
    sockets = []
    first.on("websocket", lambda socket: sockets.append(socket))

    second = await visit(first.url, context=first.context)
    await sees(first, "Open somewhere else")
    await first.evaluate(f"{WAKE}; dispatchEvent(new Event('online'))")
    await play(second, MOVES[:2])
    await stored(bo, ada, 2)
    await check_screen(first)
    assert sockets == []

    await button(first, "Play here").click()
    await sees(second, "Open somewhere else")
    await shows(first, after(2))


async def test_a_link_that_dies_in_silence_is_replaced(visit, server):
    ada, bo = await race(server)
    await ada.close()
    page = await visit(token=ada.token)
    await page.clock.install()
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{bo.room['code']}")
    await at_table(page)

    link.up.clear()
    await play(page, MOVES[:2])
    await page.clock.fast_forward(11_000)
    await link.until(lambda: any(message["type"] == "ping" for message in link.sent))
    await page.clock.fast_forward(7000)
    await stored(bo, ada, 2)
    assert [message["type"] for message in link.sent].count("hello") == 2


@pytest.mark.parametrize("minutes", [-5, 5])
async def test_the_clocks_are_the_servers_whatever_the_device_says(visit, server, minutes):
    ada, bo = await lobby(server, countdown=60)
    await bo.close()
    page = await visit(token=bo.token)
    await page.clock.set_system_time(time.time() + minutes * 60)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await ada.send("start")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(60|[3-5]\d)$"))

    server.skip(60)
    await at_table(page)
    # As after a sleep, in which the page's own clocks stood still.
    server.skip(120)
    await page.evaluate(WAKE)
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^2:[0-2]\d/ 10:00"))
    await page.clock.set_system_time(time.time() + 3600)
    await page.evaluate(WAKE)
    server.skip(60)
    await page.evaluate(WAKE)
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^3:[0-2]\d/ 10:00"))


async def test_a_banner_stays_up_while_redis_is_away_and_play_resumes(visit, start_server, own_redis):
    server = await start_server(own_redis.url)
    ada, bo = await race(server)
    page = await take_over(visit, server, ada)
    await at_table(page)
    own_redis.kill()
    await play(page, MOVES[:2])
    await expect(banner(page)).to_contain_text("cannot save")
    own_redis.start()
    await expect(banner(page)).to_be_empty()
    await bo.until(lambda room: racer(room, ada)["home"] == 1)
    await shows(page, after(2))


async def test_a_refused_hello_says_why(visit, start_server):
    server = await start_server(identities_per_hour=1)
    await server.client()
    page = await visit(server.url)
    await expect(banner(page)).to_contain_text("Too many new players")
