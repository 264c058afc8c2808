"""Frame rate of a replay of 32 four-deck boards, while it is scrubbed and at its highest speed.

    python -m bench.replay [--slowdown 1] [--seconds 4]

Each gesture is set against the same page at rest. Exits 1 if one holds under 95% of that rate, or leaves a
board standing. After each, every board in view must be the engine's. Run it on a quiet machine.
"""

import argparse
import asyncio
import contextlib
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Page, async_playwright, expect

from bench.frames import GOOD_ENOUGH, SCREENS, Frames, FrameTimer, Point, open_screen
from bench.full_race import RACERS, VARIANT, full_race
from tests.browser.arena import shows_moves
from tests.browser.pages import button
from tests.browser.touch import TOUCH_SCREEN
from tests.support.browser import launch
from tests.support.redis import RedisServer
from tests.support.servers import Server

DRAGS = {"slow drag": 12.0, "fast drag": 0.5}
"""The seconds that each would take from one end of the slider to the other."""
FEWEST_CHANGES = 5
"""A board that changes less often in a second is standing."""
LATE_MS = 25
"""A frame that took this long has missed its turn at 60 a second."""

IN_VIEW = """() => {
  const wall = document.querySelector(".wall-grid").getBoundingClientRect();
  return [...document.querySelectorAll(".wall-grid .tile")]
    .filter((tile) => tile.querySelector(".board").getBoundingClientRect().top < wall.bottom)
    .map((tile) => tile.dataset.player);
}"""
# A board changes when its canvas gets other pixels, or when its elements are laid out, which sets its label.
COUNT_CHANGES = """() => {
  window.changes = {};
  const count = (node) => {
    const { player } = node.closest(".tile").dataset;
    changes[player] = (changes[player] ?? 0) + 1;
  };
  new MutationObserver((all) => all.forEach(({ target }) => target.matches(".board") && count(target)))
    .observe(document.querySelector(".wall-grid"), { subtree: true, attributeFilter: ["aria-label"] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...where) {
    putImageData.call(this, image, ...where);
    const pixels = new Int32Array(image.data.buffer);
    let hash = 0;
    for (let at = 0; at < pixels.length; at += 11) hash = (Math.imul(hash, 31) + pixels[at]) | 0;
    if (hash !== this.hash) count(this.canvas);
    this.hash = hash;
  };
}"""


@dataclass(frozen=True)
class Result:
    frames: Frames
    changes: float
    """How often in a second the stillest board in view changed."""


@dataclass(frozen=True)
class Viewer:
    """Somebody with the replay open."""

    page: Page
    timer: FrameTimer
    record: dict[str, Any]
    in_view: list[str]
    touch: bool

    async def drag(self, crossing: float, seconds: float) -> Result:
        """There and back, around the middle of the slider and as far as there is time for."""
        box = await self.page.get_by_role("slider").bounding_box()
        reach = min(1, seconds / 2 / crossing)

        def path(elapsed: float) -> Point:
            share = (1 + reach) / 2 - abs(elapsed / crossing % (2 * reach) - reach)
            return box["x"] + 1 + share * (box["width"] - 2), box["y"] + box["height"] / 2

        async with self._pressing(*path(0)):
            await self.check_boards()
            return await self._result(await self.timer.record_drag(seconds, path, touch=self.touch))

    async def play(self, seconds: float) -> Result:
        await self.page.get_by_role("slider").fill(str(self.record["duration_ms"] // 3))
        speed = self.page.get_by_role("combobox", name="Speed")
        await speed.select_option(index=await speed.locator("option").count() - 1)
        await self.check_boards()
        await button(self.page, "Play").click()
        result = await self._result(await self.timer.record(seconds))
        await button(self.page, "Pause").click()
        await self.check_boards()
        return result

    @contextlib.asynccontextmanager
    async def _pressing(self, x: float, y: float) -> AsyncIterator[None]:
        if self.touch:
            send = self.timer.devtools.send
            await send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
            yield
            await send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            await self.page.mouse.move(x, y)
            await self.page.mouse.down()
            yield
            await self.page.mouse.up()
        await self.check_boards()

    async def _result(self, frames: Frames) -> Result:
        changes = await self.page.evaluate("changes")
        fewest = min(changes.get(player, 0) for player in self.in_view)
        return Result(frames, 1000 * fewest / sum(frames.gaps))

    async def check_boards(self) -> None:
        """Wait until the boards in view are the engine's at the slider's time. Count changes from there."""
        await self.timer.record(0.05)  # The pointer's last event comes with the next frame.
        now = int(await self.page.get_by_role("slider").input_value())
        for run in self.record["players"]:
            if run["player"] in self.in_view:
                moves: list[str] = []
                for action in (action for ms, action in run["timeline"] if ms <= now):
                    moves = moves[:-1] if action == "undo" else [*moves, action]
                await shows_moves(self.page, f'.wall-grid [data-player="{run["player"]}"]', moves, VARIANT)
        await self.page.evaluate("changes = {}")


async def open_replay(
    browser: Browser, screen: str, url: str, record: dict[str, Any], slowdown: float
) -> Viewer:
    touch = screen == "phone"
    page = await open_screen(browser, screen, service_workers="block", **TOUCH_SCREEN if touch else {})
    await page.goto(f"{url}/replay/{record['race']}?t=0")
    await expect(page.locator(".wall-grid .tile")).to_have_count(RACERS)
    await page.wait_for_load_state("networkidle")
    await page.evaluate(COUNT_CHANGES)
    return Viewer(page, await FrameTimer.on(page, slowdown), record, await page.evaluate(IN_VIEW), touch)


async def measure(viewer: Viewer, screen: str, seconds: float) -> bool:
    """Print a line for each gesture, and say whether all were smooth."""
    await viewer.check_boards()
    resting = await viewer.timer.record(1)
    results = {name: await viewer.drag(crossing, seconds) for name, crossing in DRAGS.items()}
    results["top speed"] = await viewer.play(seconds)
    for gesture, result in results.items():
        frames = result.frames
        late = f"{sum(gap > LATE_MS for gap in frames.gaps)} of {len(frames.gaps)}"
        slowest = " ".join(f"{gap:3.0f}" for gap in sorted(frames.gaps, reverse=True)[:3])
        print(
            f"{screen:8} {len(viewer.in_view):6}  {gesture}  {frames.rate:4.1f}"
            f"  {frames.rate / resting.rate:5.2f}"
            f"  {frames.cpu_ms:10.1f} ms  {late:>11}  {slowest} ms  {result.changes:9.1f}"
        )
    return all(
        result.frames.rate >= GOOD_ENOUGH * resting.rate and result.changes >= FEWEST_CHANGES
        for result in results.values()
    )


@contextlib.asynccontextmanager
async def served_race() -> AsyncIterator[tuple[str, dict[str, Any]]]:
    """A server's address, and the record of the race that it holds."""
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisServer(Path(folder)).start()
        server = Server(redis.url, rate_limits=False)
        try:
            await server.start()
            yield server.url, (await server.get(f"/api/races/{await full_race(server)}")).json
        finally:
            await server.aclose()
            redis.kill()


async def main(slowdown: float, seconds: float) -> int:
    smooth = []
    async with served_race() as (url, record), async_playwright() as playwright:
        runs = record["players"]
        print(
            f"{sum(run['status'] == 'won' for run in runs)} wins,"
            f" in {len({tuple(action for _, action in run['timeline']) for run in runs})} different ways:"
            f" {sum(len(run['timeline']) for run in runs):,} actions"
            f" in {record['duration_ms'] / 60_000:.0f} minutes."
            f" CPU slowed {slowdown:g} times."
        )
        print(
            "screen   boards  gesture     fps  ratio  CPU per frame  late frames  slowest frames  changes/s"
        )
        browser = await launch(playwright)
        for screen in SCREENS:
            viewer = await open_replay(browser, screen, url, record, slowdown)
            smooth.append(await measure(viewer, screen, seconds))
            await viewer.page.close()
    return int(not all(smooth))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slowdown", type=float, default=1, help="how many times slower the CPU runs")
    parser.add_argument("--seconds", type=float, default=4, help="how long each gesture lasts")
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
