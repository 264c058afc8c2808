"""A page worked by real input. Selenium's calls block, so they run beside the server's event loop."""

import asyncio
import contextlib

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from impatience.engine.moves import DRAW, FOUNDATION, STOCK, WASTE
from tests.browser.arena import READ_TILE, game_after, tile_selector
from tests.browser.pages import TOO_WIDE
from tests.browser.table import AIM, READ_BOARD, as_move, board_of, pile_name
from tests.support.races import eventually

CONTROL = """(name) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button")]
  .find((each) => each.getClientRects().length && !each.disabled
    && (each.getAttribute("aria-label") ?? each.textContent).trim() === name)"""
TEXT = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent).join(' ')"
TAKE_ERRORS = """() => {
  const errors = JSON.parse(sessionStorage.errors ?? "[]");
  delete sessionStorage.errors;
  return errors;
}"""


def pile_key(place):
    return {WASTE: "w", FOUNDATION: "f"}.get(place) or str((place + 1) % 10)


class Page:
    def __init__(self, driver):
        self._driver = driver

    async def goto(self, url):
        await asyncio.to_thread(self._driver.get, url)

    async def reload(self):
        await asyncio.to_thread(self._driver.refresh)

    async def evaluate(self, function, *args):
        script = f"return ({function})(...arguments)"
        return await asyncio.to_thread(self._driver.execute_script, script, *args)

    async def take_errors(self):
        return await self.evaluate(TAKE_ERRORS)

    async def forget(self):
        """Leave the browser as a new device for the next test."""
        await asyncio.to_thread(self._driver.delete_all_cookies)
        await self.evaluate("() => localStorage.clear()")
        await self.goto("about:blank")

    async def until(self, accepts, function, *args):
        """Wait until the function gives what the test accepts, and return that."""
        found = None

        async def check():
            nonlocal found
            return accepts(found := await self.evaluate(function, *args))

        with contextlib.suppress(TimeoutError):
            await eventually(check)
        assert accepts(found), (
            f"{args} gave {found!r} on a page that says {await self.evaluate(TEXT, 'body')!r}"
        )
        return found

    async def says(self, words, within="body"):
        await self.until(lambda text: words in text, TEXT, within)

    async def fits(self):
        assert await self.evaluate(TOO_WIDE) == []

    async def press(self, name):
        """Click the button or link of that name."""

        async def clicked():
            # The page may be drawn afresh between the finding and the click.
            with contextlib.suppress(StaleElementReferenceException):
                await asyncio.to_thread((await self.until(bool, CONTROL, name)).click)
                return True

        await eventually(clicked, patience=60)

    async def click(self, selector):
        await asyncio.to_thread(lambda: self._driver.find_element(By.CSS_SELECTOR, selector).click())

    async def type(self, *keys):
        await asyncio.to_thread(ActionChains(self._driver).send_keys(*keys).perform)

    async def shows(self, moves, variant="big-forty"):
        """Wait until the table shows the position after these moves."""
        wanted = board_of(game_after(moves, variant))
        await self.until(lambda board: board == wanted, READ_BOARD)

    async def board_shows(self, whose, moves):
        """The same for a watched racer's board, or with None the enlarged one."""
        game = game_after(moves)
        wanted = {"tableau": game.tableau, "waste": game.waste, "home": game.home}
        selector = tile_selector(whose) if whose else ".tile-large"
        await self.until(lambda board: board == wanted, READ_TILE, selector)

    async def tap(self, place):
        await self._stroke(await self._aim(place))

    async def drag(self, move):
        move = as_move(move)
        if move == DRAW:
            await self.tap(STOCK)
        else:
            await self._stroke(await self._aim(move.source, move.count), await self._aim(move.target))

    async def type_moves(self, moves):
        """Make moves by the keys. Only the last may be a draw, as its card has to come from the server."""
        keys = []
        for move in map(as_move, moves):
            if move == DRAW:
                keys.append("d")
                continue
            pick_up = [] if move.target == FOUNDATION else [*[Keys.UP] * (move.count - 1), Keys.SPACE]
            keys += [pile_key(move.source), *pick_up, pile_key(move.target)]
        await self.type(*keys)

    async def _aim(self, place, count=1):
        return [round(each) for each in await self.evaluate(AIM, [pile_name(place), count])]

    async def _stroke(self, start, *onwards):
        actions = ActionChains(self._driver, duration=0)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for point in onwards:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        await asyncio.to_thread(actions.perform)
