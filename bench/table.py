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
import time
from itertools import pairwise
from pathlib import Path

from playwright.async_api import CDPSession, Page, async_playwright

from tests.browser.positions import FOUR_DECKS, empty_piles, find, run_moves
from tests.browser.table import aim, set_auto_play, shows
from tests.support.browser import launch
from tests.support.servers import ServerProcess

SCREENS = {"phone": (360, 740, 3), "desktop": (1440, 900, 1)}
"""Width, height and pixel ratio."""
POINTER_HZ = 120
GOOD_ENOUGH = 0.95

RECORD_FRAMES = """(ms) => new Promise((done) => {
  const times = [];
  const frame = (now) => (times.push(now), now - times[0] < ms ? requestAnimationFrame(frame) : done(times));
  requestAnimationFrame(frame);
})"""
# From each key press to the end of its handlers: the move is then in the page, for the next frame.
TIME_KEYS = """() => {
  window.handled = [];
  let start;
  addEventListener("keydown", () => (start = performance.now()), true);
  addEventListener("keydown", () => handled.push(performance.now() - start));
}"""


async def frame_gaps(page: Page, seconds: float) -> list[float]:
    times = await page.evaluate(RECORD_FRAMES, seconds * 1000)
    return [later - earlier for earlier, later in pairwise(times)]


async def busy_ms(devtools: CDPSession) -> float:
    """The CPU time of the page's main thread so far."""
    metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


async def swirl(devtools: CDPSession, width: int, height: int) -> None:
    """Sweep the pointer over the piles at a real device's rate, whether or not the page keeps up."""
    start = time.monotonic()
    async with asyncio.TaskGroup() as events:
        while True:
            angle = 2 * (time.monotonic() - start)
            x, y = width * (0.42 + 0.35 * math.sin(angle)), height * (0.45 + 0.25 * math.sin(1.7 * angle))
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            events.create_task(devtools.send("Input.dispatchMouseEvent", event))
            await asyncio.sleep(1 / POINTER_HZ)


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

    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    resting = await frame_gaps(page, 2)
    await page.mouse.move(*await aim(page, run.source, run.count))
    await page.mouse.down()
    pointer = asyncio.create_task(swirl(devtools, *page.viewport_size.values()))
    before = await busy_ms(devtools)
    dragging = await frame_gaps(page, seconds)
    busy = await busy_ms(devtools) - before
    pointer.cancel()
    if await page.locator(".card-carried").count() != run.count:
        raise RuntimeError("The run was not being dragged.")
    await page.keyboard.press("Escape")
    await page.mouse.up()

    await page.evaluate(TIME_KEYS)
    for _ in range(20):
        await page.keyboard.press("d", delay=150)
    return {
        "resting": 1000 / statistics.mean(resting),
        "dragging": 1000 / statistics.mean(dragging),
        "cpu": busy / len(dragging),
        "worst": max(dragging),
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
                for name, (width, height, scale) in SCREENS.items():
                    viewport = {"width": width, "height": height}
                    page = await browser.new_page(viewport=viewport, device_scale_factor=scale)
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
