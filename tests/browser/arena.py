"""Reading the screen that live races and replays share."""

from playwright.async_api import TimeoutError as WaitedTooLong

from impatience.engine import Game
from tests.support.cases import win

HOSTILE = "<img src=x onerror=alert(1)>"
READ_TILE = """(selector) => {
  const tile = document.querySelector(selector);
  const faces = (pile) => [...pile.querySelectorAll("[data-face]")].map((card) => card.dataset.face);
  const piles = (kind) => [...(tile?.querySelectorAll(`.board-${kind}`) ?? [])].map(faces);
  return { tableau: piles("column"), waste: piles("waste")[0], home: piles("foundation").flat().length };
}"""


def tile_selector(client):
    return f'.wall-grid [data-player="{client.player}"]'


def tile(page, client):
    return page.locator(tile_selector(client))


def enlarged(page):
    return page.locator(".tile-large")


def game_after(moves, variant="big-forty"):
    """The deal of `win(variant)`, with these moves played."""
    game = Game.from_seed(variant, win(variant)["seed"])
    for move in moves:
        game.push(move)
    return game


async def board_shows(page, whose, moves, variant="big-forty"):
    """Wait until a racer's board, or with None the enlarged one, shows the position after these moves."""
    await shows_moves(page, tile_selector(whose) if whose else ".tile-large", moves, variant)


async def shows_moves(page, selector, moves, variant):
    game = game_after(moves, variant)
    wanted = {"tableau": game.tableau, "waste": game.waste, "home": game.home}
    matches = f"([selector, wanted]) => JSON.stringify(({READ_TILE})(selector)) === JSON.stringify(wanted)"
    try:
        await page.wait_for_function(matches, arg=[selector, wanted])
    except WaitedTooLong:
        assert await page.evaluate(READ_TILE, selector) == wanted


async def end(clients):
    """Finish every run, and give the race's id."""
    for client in clients:
        await client.finish()
    return (await clients[0].phase("finished"))["race"]
