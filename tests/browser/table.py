"""Playing at the table as a person does: by mouse, finger or keys."""

import json
from dataclasses import dataclass

from playwright.async_api import Page, expect
from playwright.async_api import TimeoutError as WaitedTooLong

from impatience.engine import Game, Sight
from impatience.engine.moves import CELLS, DRAW, FOUNDATION, STOCK, SUIT_FOUNDATIONS, WASTE, parse_move
from tests.browser.link import Link
from tests.browser.pages import at_table, button

# Chromium draws in software here, so a test takes time in proportion to its window.
SMALL_WINDOW = (800, 520)

READ_BOARD = """() => {
  const cards = (pile) => [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
  const piles = (selector) => [...document.querySelectorAll(selector)].map(cards);
  return {
    tableau: piles("[data-pile^=t]"),
    cells: piles("[data-pile^=c]"),
    waste: piles("[data-pile=waste]")[0] ?? [],
    stock: Number(document.querySelector("[data-pile=stock]")?.textContent ?? 0),
    foundations: piles("[data-pile=f]").map((pile) => pile.length),
  };
}"""
# Where a card rests, which is where a player aims even while it is still gliding there.
AIM = """([name, count, index = 0]) => {
  const pile = document.querySelectorAll(`[data-pile=${name}]`)[index];
  const { x, y, width } = pile.getBoundingClientRect();
  const card = [...pile.querySelectorAll("[data-card]")].at(-count);
  const [dx = 0, dy = 0] = card?.style.translate.split(" ").map(parseFloat) ?? [];
  return [x + dx + width / 2, y + dy + 6];
}"""


def pile_name(place):
    if place in CELLS:
        return f"c{CELLS.index(place)}"
    return {STOCK: "stock", WASTE: "waste", FOUNDATION: "f"}.get(place, f"t{place}")


def as_move(move):
    return parse_move(move) if isinstance(move, str) else move


async def aim(page, place, count=1):
    """A point on the card that is `count` from the top of a pile."""
    if place in SUIT_FOUNDATIONS:
        return await page.evaluate(AIM, ["f", count, SUIT_FOUNDATIONS.index(place)])
    return await page.evaluate(AIM, [pile_name(place), count])


def board_of(game):
    return {
        "tableau": Sight.of(game).as_board()["tableau"],
        "cells": [[card] if card else [] for card in game.cells],
        "waste": game.waste,
        "stock": game.stock_left,
        "foundations": [height for suit in "SHDC" for height in game.foundations[suit]],
    }


async def read_board(page):
    return await page.evaluate(READ_BOARD)


async def shows(page, game):
    """Wait until the table shows the game's position."""
    try:
        matches = f"(wanted) => JSON.stringify(({READ_BOARD})()) === JSON.stringify(wanted)"
        await page.wait_for_function(matches, arg=board_of(game))
    except WaitedTooLong:
        assert await read_board(page) == board_of(game)


async def turned(page):
    """Wait until every drawn card has its face."""
    await expect(page.locator("[data-pile=waste] > :not([data-card])")).to_have_count(0)


async def set_auto_play(page, on):
    switch = button(page, "Auto-play")
    if await switch.get_attribute("aria-pressed") != str(on).lower():
        await switch.click()


async def lift(page, move):
    """Carry a move's cards to their target, and keep hold of them."""
    move = as_move(move)
    start, end = await aim(page, move.source, move.count), await aim(page, move.target)
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(*end)


async def drag(page, move):
    if as_move(move) == DRAW:
        await page.mouse.click(*await aim(page, STOCK))
    else:
        await lift(page, move)
        await page.mouse.up()


def pile_key(place):
    named = {WASTE: "w", FOUNDATION: "f"}
    return named.get(place) or f"{'Shift+' * (place >= 10)}Digit{(place + 1) % 10}"


def keys_to(place):
    """W goes on from cell to cell, and Home leaves them."""
    return ["Home", *["w"] * (CELLS.index(place) + 1)] if place in CELLS else [pile_key(place)]


async def type_move(page, move):
    move = as_move(move)
    keys = ["d"]
    if move != DRAW:
        pick_up = [] if move.target == FOUNDATION else [*["ArrowUp"] * (move.count - 1), "Space"]
        put_down = [*keys_to(move.target), *["Space"] * (move.target in CELLS)]
        keys = [*keys_to(move.source), *pick_up, *put_down]
    for key in keys:
        await page.keyboard.press(key)


async def play(page, moves, by=type_move):
    """Make exactly these moves, with auto-play switched off."""
    await at_table(page)
    await set_auto_play(page, False)
    for move in moves:
        await by(page, move)
        if as_move(move) == DRAW:
            await turned(page)


@dataclass
class Seat:
    """A page at a solo table, its link to the server, and an engine to keep in step with it."""

    page: Page
    link: Link
    game: Game
    race: str
    player: str

    def push(self, *moves):
        for move in moves:
            self.game.push(move)

    async def agrees(self):
        """The table shows the engine's position, and the server has answered every action."""
        await shows(self.page, self.game)
        await self.link.settled()
        await shows(self.page, self.game)


async def sit(visit, server, seed, game, *, undo="free", sound=False, size=SMALL_WINDOW, **options):
    """Open a solo table on a seed's deal, with the game's moves already played."""
    client = await server.client()
    await client.create(game.variant.id, seed=seed, solo=True, undo=undo)
    room = await client.start()
    for move in game.history:
        await client.move(move)
    await client.close()

    page = await visit(token=client.token, size=size, **options)
    prefs = json.dumps({"autoPlay": False, "sound": sound})
    await page.add_init_script(f"if (location.host) localStorage['impatience.prefs'] ??= '{prefs}'")
    link = await Link.around(page)
    await page.goto(f"{server.url}/r/{room['code']}")
    await shows(page, game)
    return Seat(page, link, game, room["race"], client.player)
