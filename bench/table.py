"""Frame rate of a drag on the four-deck table, with Chromium's CPU slowed.

    python -m bench.table [--slowdown 4] [--seconds 5]

Each drag is set against the same page at rest. Exits 1 if one holds under 95% of that rate. Run it on a quiet
machine: Chromium slows a page by spinning on a second core.
"""

import argparse
import asyncio
import math
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.async_api import Page, async_playwright

from bench.frames import GOOD_ENOUGH, SCREENS, FrameTimer, Point, open_screen
from tests.browser.positions import FOUR_DECKS, empty_piles, find, run_moves
from tests.browser.table import aim, set_auto_play, shows
from tests.support.browser import launch
from tests.support.servers import ServerProcess

# From each key press to the end of its handlers: the move is then in the page, for the next frame.
TIME_KEYS = """() => {
  window.handled = [];
  let start;
  addEventListener("keydown", () => (start = performance.now()), true);
  addEventListener("keydown", () => handled.push(performance.now() - start));
}"""


def swirl(width: int, height: int, seconds: float) -> Point:
    """A path that sweeps over the piles."""
    angle = 2 * seconds
    return width * (0.42 + 0.35 * math.sin(angle)), height * (0.45 + 0.25 * math.sin(1.7 * angle))


async def measure(page: Page, server: ServerProcess, slowdown: float, seconds: float) -> dict[str, float]:
    seed, game, run = find(
        FOUR_DECKS, lambda game: empty_piles(game) and next((m for m in run_moves(game) if m.count > 3), None)
    )
    client = await server.client()
    await client.create(FOUR_DECKS, seed=seed, solo=True)
    room = await client.start()
    for move in game.history:
        await client.move(move)
    await page.add_init_script(f"localStorage['impatience.token'] = '{client.token}'")
    await page.goto(f"{server.url}/r/{room['code']}")
    await shows(page, game)
    await set_auto_play(page, False)

    timer = await FrameTimer.on(page, slowdown)
    resting = await timer.record(2)
    await page.mouse.move(*await aim(page, run.source, run.count))
    await page.mouse.down()
    dragging = await timer.record_drag(seconds, partial(swirl, *page.viewport_size.values()))
    if await page.locator(".card-carried").count() != run.count:
        raise RuntimeError("The run was not being dragged.")
    await page.keyboard.press("Escape")
    await page.mouse.up()

    await page.evaluate(TIME_KEYS)
    for _ in range(20):
        await page.keyboard.press("d", delay=150)
    return {
        "resting": resting.rate,
        "dragging": dragging.rate,
        "cpu": dragging.cpu_ms,
        "worst": max(dragging.gaps),
        "draw": statistics.median(await page.evaluate("handled")),
    }


async def main(slowdown: float, seconds: float) -> int:
    print(f"CPU slowed {slowdown:g} times")
    print("screen    at rest   dragging  ratio  CPU per frame  longest frame  script per draw")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder, "log"), "--data-dir", Path(folder, "data"), rate_limits="off")
        await server.start()
        try:
            async with async_playwright() as playwright:
                browser = await launch(playwright)
                for name in SCREENS:
                    page = await open_screen(browser, name)
                    got = await measure(page, server, slowdown, seconds)
                    await page.close()
                    ratios.append(got["dragging"] / got["resting"])
                    print(
                        f"{name:8}  {got['resting']:4.1f} fps  {got['dragging']:4.1f} fps  {ratios[-1]:5.2f}"
                        f"  {got['cpu']:10.1f} ms  {got['worst']:10.0f} ms  {got['draw']:12.1f} ms"
                    )
        finally:
            await server.aclose()
    return int(min(ratios) < GOOD_ENOUGH)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slowdown", type=float, default=4, help="how many times slower the CPU runs")
    parser.add_argument("--seconds", type=float, default=5, help="how long each drag lasts")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
